"""The service of every kind of game, and the operations that apply to any kind."""

from collections.abc import Iterable
from dataclasses import replace
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar, cast

from bot.core.request import Request
from bot.core.service import Resources, Service, reads, writes
from bot.games import store, timers
from bot.games.matches import MatchService
from bot.games.options import GameOptions
from bot.games.service import GameService, LeaveReason, Slot, seat_of, still_running
from bot.games.state import Ending, GameRow, GameState
from engine.errors import Refusal

G = TypeVar("G", bound=GameService[Any])


class SeatTimedOut(NamedTuple):
    """A player has run out of time, and the others play on."""

    row: GameRow
    user_id: int | None


class TurnNotification(NamedTuple):
    state: GameState
    is_reminder: bool


class GameRegistry(Service):
    def __init__(self, resources: Resources, services: Iterable[type[GameService[Any]]]) -> None:
        super().__init__(resources)
        self.kinds: dict[str, GameService[Any]] = {}
        self.kinds.update({service.kind: service(resources, self.kinds) for service in services})

    def service(self, service_type: type[G]) -> G:
        return cast(G, self.kinds[service_type.kind])

    @property
    def slots(self) -> dict[str, Slot]:
        return {service.slot.name: service.slot for service in self.kinds.values() if service.slot}

    def match(self, kind: str) -> MatchService[GameState, GameOptions]:
        service = self.kinds[kind]
        assert isinstance(service, MatchService)
        return service

    def service_of(self, row: GameRow) -> GameService[GameState]:
        return self.kinds[row.kind]

    def read(self, row: GameRow) -> GameState:
        return self.service_of(row).read(row)

    @reads
    def check_reachable(
        self, db: Connection, request: Request, game_id: int, is_review: bool
    ) -> None:
        """Refuse an action on a game in another channel, unless one of its players is only looking.

        Buttons outlive their games, and earlier releases reused ids after a restore.
        """
        query = """SELECT 1 FROM games WHERE id = :game AND (channel_id = :channel
            OR :is_review AND ended_at AND :user IN (
                SELECT user_id FROM seats WHERE game_id = :game
                UNION ALL SELECT user_id FROM moves WHERE game_id = :game))"""
        values = {"game": game_id, "channel": request.channel_id, "user": request.user_id}
        if not any(db.execute(query, values | {"is_review": is_review})):
            raise Refusal("That game is over.")

    @reads
    def occupant(self, db: Connection, request: Request, slot: Slot) -> GameRow | None:
        return store.running_for(db, request, slot.name)

    @reads
    def occupants(self, db: Connection, request: Request) -> list[GameRow]:
        """Return the running game for each slot, preferring those that the requester can play."""
        every = [row for slot in self.slots if (row := store.running_for(db, request, slot))]
        theirs = [row for row in every if not row.is_personal or row.started_by == request.user_id]
        return theirs or every

    @reads
    def shown_in(self, db: Connection, channel_id: int, message_id: int | None) -> GameState | None:
        """Return the running game whose card this message is, if any."""
        for row in store.running_in(db, "channel", channel_id):
            if row.message and row.message.message_id == message_id:
                return self.read(row)
        return None

    async def running(self, request: Request, slot: Slot) -> GameState:
        if row := await self.occupant(request, slot):
            return self.read(row)
        raise Refusal(slot.nothing_running)

    @reads
    def get(self, db: Connection, game_id: int) -> GameState:
        return self.read(store.get(db, game_id))

    @reads
    def last_played(
        self, db: Connection, request: Request, slot: Slot, *, own_first: bool = False
    ) -> GameState:
        if row := store.last_played(db, request, slot.name, self._clock.now(), own_first):
            return self.read(row)
        raise Refusal("No game has finished here yet.")

    @reads
    def latest(self, db: Connection, state: GameState) -> GameState:
        """Return the game as it is now, reusing the given state if the game has not changed."""
        row = store.get(db, state.row.id)
        is_same = (row.revision, row.settings) == (state.row.revision, state.row.settings)
        return replace(state, row=row) if is_same else self.read(row)

    async def stoppable(self, request: Request, slot: Slot) -> GameState:
        state = await self.running(request, slot)
        self.service_of(state.row).check_may_stop(request, state)
        return state

    @writes
    def stop(
        self, db: Connection, request: Request, game_id: int, *, resigning: bool = False
    ) -> GameState:
        """Resign if the requester is a player who can, or else end the game."""
        row = still_running(db, game_id)
        service, state = self.service_of(row), self.read(row)
        if resigning:  # or a moderator's second press would stop the game for everyone
            seat_of(request, state)
        service.check_may_stop(request, state)
        if service.players_can_resign and state.seat_of(request.user_id):
            service.leave(db, state, request.user_id, LeaveReason.RESIGNED)
        else:
            service.end(db, row, Ending.STOPPED, counts=not service.players_can_resign)
        return self.read(store.get(db, game_id))

    @writes
    def end_for_all(self, db: Connection, request: Request, game_id: int) -> GameState:
        row = still_running(db, game_id)
        if not self.read(row).may_be_ended_for_all_by(request):
            raise Refusal("Only a moderator can do that.")
        return self.read(self.service_of(row).end(db, row, Ending.STOPPED, counts=False))

    @writes
    def remove(self, db: Connection, game_id: int, user_id: int) -> GameState:
        state = self.read(store.get(db, game_id))
        if not state.row.ending:
            self.service_of(state.row).leave(db, state, user_id, LeaveReason.REMOVED)
        return self.read(store.get(db, game_id))

    def withdraw(self, db: Connection, user_id: int) -> list[GameRow]:
        """Take someone out of every seat, and return the running games that they had a part in."""
        rows = store.running_of(db, user_id)
        for state in map(self.read, store.reload_running(db, rows)):
            if state.seat_of(user_id):
                self.service_of(state.row).leave(db, state, user_id, LeaveReason.RESIGNED)
        return rows

    @reads
    def of_person(self, db: Connection, user_id: int, skip: int, most: int) -> list[GameState]:
        """Return a page of a person's games: those on their turn, other running ones, finished."""
        running = sorted(
            map(self.read, store.running_of(db, user_id)),
            key=lambda game: (not game.waits_for(user_id), game.row.timer.deadline),
        )
        finished = store.finished_by(db, user_id, skip=max(0, skip - len(running)), most=most)
        return [*running[skip:], *map(self.read, finished)][:most]

    @writes
    def handle_timer(self, db: Connection, game_id: int) -> TurnNotification | SeatTimedOut | None:
        """Handle a deadline, or mark a notification or reminder as sent and return it."""
        row, now = store.find(db, game_id), self._clock.now()
        if row is None or row.ending or now < min(filter(None, row.timer)):
            return None  # it has changed since it was scheduled
        state = self.read(row)
        if now >= row.timer.deadline:
            self.service_of(row).on_deadline(db, state)
            seat, goes_on = state.seat_to_move, not store.get(db, game_id).ending
            return SeatTimedOut(row, seat.user_id) if seat and goes_on else None
        is_reminder = row.timer.remind_at is not None and now >= row.timer.remind_at
        if is_reminder:
            timers.clear_reminder(db, game_id)
        else:
            timers.clear_notification(db, game_id, row.revision)
        return None if state.bot_to_move else TurnNotification(state, is_reminder)
