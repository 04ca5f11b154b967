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
from bot.games.options import Plan
from bot.games.ratings import score_match
from bot.games.rows import Ending, Record, Seat, Timer
from bot.games.service import S, Sessions, Stale
from engine.errors import Refusal

_REMIND_AFTER = 0.75
"""Of the time for a turn."""
LIVE = timedelta(minutes=5)
"""Someone who acted this recently is watching. They are notified only if this much more passes."""


class BotMove(NamedTuple):
    text: str
    is_below_level: bool = False


class Matches(Sessions[S]):
    anchors: ClassVar[Mapping[str, int]]
    """The fixed rating of each of the bot's levels."""

    @abstractmethod
    def plan_again(self, state: S) -> Plan:
        """The plan that this game was played to."""

    @abstractmethod
    async def _choose(self, state: S, simply: bool) -> BotMove: ...

    @abstractmethod
    def _play(self, db: Connection, state: S, text: str, user_id: int | None) -> S:
        """Check a move, store it, and end the game if it is over."""

    @abstractmethod
    def _forfeit(self, db: Connection, state: S, seat: Seat, ending: Ending) -> None: ...

    async def play_bots(self, state: S, *, simply: bool = False) -> S:
        while state.bot_to_move:
            state = await self._play_for_bot(state, await self._choose(state, simply))
        return state

    def check_may_stop(self, request: Request, state: S) -> None:
        """A passer-by must wait for the deadline, or a friend could save a lost game."""
        if not (state.seat_of(request.user_id) or request.is_moderator):
            raise Refusal(
                "Only its players or a moderator can end the game that is running here. "
                f"If nobody plays on, it times out {countdown(state.record.timer.deadline)}."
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
        record = games.get(db, state.record.id)
        if record.revision != state.record.revision:  # someone resigned or undid meanwhile
            return self.read(record)
        if move.is_below_level:
            games.mark_weakened(db, record.id)
        return self._play(db, replace(state, record=record), move.text, None)

    def _finish(self, db: Connection, state: S, ending: Ending, ranks: Mapping[int, int]) -> Record:
        record = state.record
        ranked = tuple(seat._replace(rank=ranks[seat.number]) for seat in record.seats)
        games.put_seats(db, record.id, ranked)
        if len(ranked) > 1:
            self._score(db, replace(record, seats=ranked), state.people)
        return self._end(db, state, ending)

    def _score(self, db: Connection, ranked: Record, done: Iterable[Seat]) -> None:
        score_match(db, ranked, {seat.number for seat in done}, self.anchors, self._clock())

    def _timer(self, turn: timedelta, seats: Iterable[Seat], answers_only: bool) -> Timer:
        now = self._clock()
        if answers_only:
            return Timer(now + turn)
        has_company = sum(not seat.level for seat in seats) > 1
        return Timer(now + turn, now + turn * _REMIND_AFTER, now + LIVE if has_company else None)

    def _advance(self, db: Connection, record: Record, turn: timedelta) -> Record:
        timer = self._timer(turn, record.seats, record.answers_only)
        return games.advance(db, record.id, self._clock(), timer)


def seat_of(request: Request, state: S) -> Seat:
    if seat := state.seat_of(request.user_id):
        return seat
    raise Refusal("You aren't playing in this game. You can start your own in a thread or a DM.")


def check_fresh(state: S, revision: int | None) -> None:
    record = state.record
    if revision not in (None, record.revision):
        show = f"`/{record.kind.slot} show`"
        raise Stale(record.id, f"The game has moved on since that message. {show} has the latest.")


def check_on_turn(request: Request, state: S, revision: int | None = None) -> None:
    seat = seat_of(request, state)
    check_fresh(state, revision)
    if state.awaited != seat:
        raise Refusal("It isn't your turn yet.")
