"""Games with seats, turns and a loser."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from sqlite3 import Connection
from typing import ClassVar, Generic, NamedTuple, TypeVar

from bot.core import names
from bot.core.markup import countdown
from bot.core.request import Request
from bot.core.server_settings import ServerSettings
from bot.core.service import writes
from bot.games import seasons, store
from bot.games.options import MatchOptions
from bot.games.ratings import score_match
from bot.games.rows import Ending, GameRow, Seat, Timer
from bot.games.service import GameService, Slot, Stale
from bot.games.state import GameState, S
from engine.errors import Refusal

_REMIND_AFTER = 0.75
"""Of the time for a turn."""
LIVE = timedelta(minutes=5)
"""Someone who acted this recently is watching. They are notified only if this much more passes."""

Options = TypeVar("Options", bound=MatchOptions)


class BotMove(NamedTuple):
    text: str
    is_below_level: bool = False


class MatchService(GameService[S], Generic[S, Options]):
    slot: ClassVar[Slot]
    options_type: type[Options]

    @abstractmethod
    def seat(self, db: Connection, request: Request, options: Options, people: Sequence[int]) -> S:
        """Create the game, with the bot in whatever seats the people leave."""

    @abstractmethod
    def usual_options(self, settings: ServerSettings) -> Options: ...

    @abstractmethod
    def options_of(self, state: S) -> Options: ...

    @abstractmethod
    def _anchors(self, row: GameRow) -> Mapping[str, int]:
        """The fixed rating of each of the bot's levels."""

    @abstractmethod
    async def _choose(self, state: S, fallback: bool) -> BotMove: ...

    @abstractmethod
    def _play(self, db: Connection, state: S, text: str, user_id: int | None) -> S:
        """Check a move, store it, and end the game if it is over."""

    @writes
    def start(self, db: Connection, request: Request, options: Options) -> S:
        return self.seat(db, request, options, [request.user_id])

    @writes
    def move(
        self,
        db: Connection,
        request: Request,
        text: str,
        game_id: int | None = None,
        revision: int | None = None,
    ) -> S:
        state = self._running(db, request, game_id)
        check_on_turn(request, state, revision)
        names.remember(db, request.guild_id, request.names)
        return self._play(db, state, text, request.user_id)

    async def play_bots(self, state: S, *, fallback: bool = False) -> S:
        while state.bot_to_move:
            state = await self._play_for_bot(state, await self._choose(state, fallback))
        return state

    def check_may_stop(self, request: Request, state: S) -> None:
        check_seated_or_moderator(request, state)

    def stop(self, db: Connection, state: S, user_id: int) -> None:
        if seat := state.seat_of(user_id):
            self._forfeit(db, state, seat, Ending.RESIGNED)
        else:
            super().stop(db, state, user_id)

    def time_out(self, db: Connection, state: S) -> None:
        if state.awaited and not state.bot_to_move:
            self._forfeit(db, state, state.awaited, Ending.TIMED_OUT)
        else:
            super().time_out(db, state)

    def _forfeit(self, db: Connection, state: S, seat: Seat, ending: Ending) -> None:
        if state.is_under_way:
            ranks = {other.number: 1 + (other == seat) for other in state.row.seats}
            self._finish(db, state, ending, ranks)
        else:
            self.end(db, state.row, Ending.CALLED_OFF)

    @writes
    def _play_for_bot(self, db: Connection, state: S, move: BotMove) -> S:
        row = store.get(db, state.row.id)
        if row.revision != state.row.revision:  # someone resigned or undid meanwhile
            return self.read(row)
        if move.is_below_level:
            store.mark_weakened(db, row.id)
        return self._play(db, replace(state, row=row), move.text, None)

    def _finish(
        self, db: Connection, state: S, ending: Ending, ranks: Mapping[int, int]
    ) -> GameRow:
        ranked = [seat._replace(rank=ranks[seat.number]) for seat in state.row.seats]
        store.put_seats(db, state.row.id, ranked)
        return self.end(db, state.row, ending)

    def _count_results(self, db: Connection, row: GameRow) -> None:
        if all(seat.rank for seat in row.seats):
            self._score(db, row, [seat for seat in row.seats if not seat.level])
            match [seat for seat in row.seats if seat.rank == 1]:
                case [winner] if _won_alone(row, winner):
                    seasons.add_win(db, row, winner.user_id)

    def _score(self, db: Connection, ranked: GameRow, done: Iterable[Seat]) -> None:
        numbers = {seat.number for seat in done}
        score_match(
            db, ranked, numbers, self._tallies(ranked), self._anchors(ranked), self._clock()
        )

    def _tallies(self, row: GameRow) -> list[str]:
        """The running totals that a game adds to."""
        return [row.kind]

    def _timer(self, turn: timedelta, seats: Iterable[Seat], user_installed: bool) -> Timer:
        now = self._clock()
        if user_installed:
            return Timer(now + turn)
        has_company = sum(not seat.level for seat in seats) > 1
        notify_at = now + min(LIVE, turn / 2) if has_company else None
        return Timer(now + turn, now + turn * _REMIND_AFTER, notify_at)

    def _advance(self, db: Connection, row: GameRow, turn: timedelta) -> GameRow:
        timer = self._timer(turn, row.seats, row.user_installed)
        return store.advance(db, row.id, self._clock(), timer)


def _won_alone(row: GameRow, winner: Seat) -> bool:
    """Against a real rival, with no help, and not by the bot in their seat."""
    was_helped = winner.user_id in row.help_taken_by if row.help_taken_by else row.helped
    return sum(seat.counts for seat in row.seats) > 1 and not (was_helped or winner.level)


def seat_of(request: Request, state: GameState) -> Seat:
    if seat := state.seat_of(request.user_id):
        return seat
    raise Refusal("You aren't playing in this game. You can start your own in a thread or a DM.")


def check_seated_or_moderator(request: Request, state: GameState) -> None:
    """A passer-by must wait for the deadline, or a friend could save a lost game."""
    if not (state.seat_of(request.user_id) or request.is_moderator):
        raise Refusal(
            "Only its players or a moderator can end the game that is running here. "
            "If nobody plays on, it times out {in_a_while}.",
            in_a_while=countdown(state.row.timer.deadline),
        )


def check_fresh(row: GameRow, revision: int | None) -> None:
    if revision not in (None, row.revision):
        raise Stale(
            "The game has moved on since that message. {command} has the latest.",
            row.id,
            command=f"`/{row.slot} show`",
        )


def check_on_turn(request: Request, state: GameState, revision: int | None = None) -> None:
    seat = seat_of(request, state)
    check_fresh(state.row, revision)
    if state.awaited != seat:
        raise Refusal("It isn't your turn yet.")
