"""Games with seats, turns and a loser."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import timedelta
from sqlite3 import Connection
from typing import ClassVar, NamedTuple

from bot.core.markup import countdown
from bot.core.request import Request
from bot.core.service import writes
from bot.games import store as games
from bot.games.options import MatchOptions
from bot.games.ratings import score_match
from bot.games.rows import Ending, GameRow, Seat, Timer
from bot.games.service import GameService, S, Stale
from engine.errors import Refusal

_REMIND_AFTER = 0.75
"""Of the time for a turn."""
LIVE = timedelta(minutes=5)
"""Someone who acted this recently is watching. They are notified only if this much more passes."""


class BotMove(NamedTuple):
    text: str
    is_below_level: bool = False


class MatchService(GameService[S]):
    anchors: ClassVar[Mapping[str, int]]
    """The fixed rating of each of the bot's levels."""

    @abstractmethod
    def options_of(self, state: S) -> MatchOptions:
        """The plan that this game was played to."""

    @abstractmethod
    async def _choose(self, state: S, fallback: bool) -> BotMove: ...

    @abstractmethod
    def _play(self, db: Connection, state: S, text: str, user_id: int | None) -> S:
        """Check a move, store it, and end the game if it is over."""

    @abstractmethod
    def _forfeit(self, db: Connection, state: S, seat: Seat, ending: Ending) -> None: ...

    async def play_bots(self, state: S, *, fallback: bool = False) -> S:
        while state.bot_to_move:
            state = await self._play_for_bot(state, await self._choose(state, fallback))
        return state

    def check_may_stop(self, request: Request, state: S) -> None:
        """A passer-by must wait for the deadline, or a friend could save a lost game."""
        if not (state.seat_of(request.user_id) or request.is_moderator):
            raise Refusal(
                "Only its players or a moderator can end the game that is running here. "
                f"If nobody plays on, it times out {countdown(state.row.timer.deadline)}."
            )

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

    @writes
    def _play_for_bot(self, db: Connection, state: S, move: BotMove) -> S:
        row = games.get(db, state.row.id)
        if row.revision != state.row.revision:  # someone resigned or undid meanwhile
            return self.read(row)
        if move.is_below_level:
            games.mark_weakened(db, row.id)
        return self._play(db, replace(state, row=row), move.text, None)

    def _finish(
        self, db: Connection, state: S, ending: Ending, ranks: Mapping[int, int]
    ) -> GameRow:
        row = state.row
        ranked = tuple(seat._replace(rank=ranks[seat.number]) for seat in row.seats)
        games.put_seats(db, row.id, ranked)
        if len(ranked) > 1:
            self._score(db, replace(row, seats=ranked), state.people)
        return self._end(db, state, ending)

    def _score(self, db: Connection, ranked: GameRow, done: Iterable[Seat]) -> None:
        score_match(db, ranked, {seat.number for seat in done}, self.anchors, self._clock())

    def _timer(self, turn: timedelta, seats: Iterable[Seat], user_installed: bool) -> Timer:
        now = self._clock()
        if user_installed:
            return Timer(now + turn)
        is_public = sum(not seat.level for seat in seats) > 1
        return Timer(now + turn, now + turn * _REMIND_AFTER, now + LIVE if is_public else None)

    def _advance(self, db: Connection, row: GameRow, turn: timedelta) -> GameRow:
        timer = self._timer(turn, row.seats, row.user_installed)
        return games.advance(db, row.id, self._clock(), timer)


def seat_of(request: Request, state: S) -> Seat:
    if seat := state.seat_of(request.user_id):
        return seat
    raise Refusal("You aren't playing in this game. You can start your own in a thread or a DM.")


def check_fresh(state: S, revision: int | None) -> None:
    row = state.row
    if revision not in (None, row.revision):
        show = f"`/{row.kind.slot} show`"
        raise Stale(row.id, f"The game has moved on since that message. {show} has the latest.")


def check_on_turn(request: Request, state: S, revision: int | None = None) -> None:
    seat = seat_of(request, state)
    check_fresh(state, revision)
    if state.awaited != seat:
        raise Refusal("It isn't your turn yet.")
