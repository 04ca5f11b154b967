"""Games with seats, turns and a loser."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import timedelta
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import names
from bot.core.request import Request
from bot.core.server_settings import ServerSettings
from bot.core.service import writes
from bot.games import seasons, store
from bot.games.checks import check_on_turn, check_seated_or_moderator
from bot.games.options import Options
from bot.games.ratings import score_match
from bot.games.rows import Ending, GameRow, Seat, Timer
from bot.games.service import SeatedService
from bot.games.state import S

_REMIND_AFTER = 0.75
"""The share of a turn's time after which its player is reminded."""
LIVE = timedelta(minutes=5)
"""Someone who acted this recently is watching. They are notified only if this much more passes."""


class BotMove(NamedTuple):
    text: str
    is_below_level: bool = False


class MatchService(SeatedService[S, Options]):
    """A kind of game with turns, a loser and a rating."""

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

    def remove(self, db: Connection, state: S, user_id: int) -> None:
        if state.seat_of(user_id):
            self.end(db, state.row, Ending.STOPPED, counts=False, left_by=user_id)

    def adjudicate(self, db: Connection, state: S) -> None:
        """End a game as it stands, with whoever is ahead as its winner. It is not rated."""
        self._rank(db, state, self._places_so_far(state))
        self.end(db, state.row, Ending.STOPPED, counts=False)

    def _places_so_far(self, state: S) -> Mapping[int, int]:
        return {seat.number: 1 for seat in state.row.seats}

    def time_out(self, db: Connection, state: S) -> None:
        if state.awaited and not state.bot_to_move:
            self._forfeit(db, state, state.awaited, Ending.TIMED_OUT)
        else:
            super().time_out(db, state)

    def _forfeit(self, db: Connection, state: S, seat: Seat, ending: Ending) -> None:
        if state.is_under_way:
            ranks = {other.number: 2 if other == seat else 1 for other in state.row.seats}
            self._finish(db, state, ending, ranks)
        else:
            ran_out_of_time = ending is Ending.TIMED_OUT
            self.end(
                db,
                state.row,
                Ending.CALLED_OFF,
                left_by=seat.user_id,
                ran_out_of_time=ran_out_of_time,
            )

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
        self._rank(db, state, ranks)
        return self.end(db, state.row, ending)

    def _rank(self, db: Connection, state: S, ranks: Mapping[int, int]) -> None:
        ranked = [seat._replace(rank=ranks[seat.number]) for seat in state.row.seats]
        store.put_seats(db, state.row.id, ranked)

    def _count_results(self, db: Connection, row: GameRow) -> None:
        if all(seat.rank for seat in row.seats):
            self._score(db, row, [seat for seat in row.seats if not seat.level])
            winners = [seat for seat in row.seats if seat.rank == 1]
            if len(winners) == 1 and _won_alone(row, winners[0]):
                seasons.add_win(db, row, winners[0].user_id)

    def _score(self, db: Connection, ranked: GameRow, done: Iterable[Seat]) -> None:
        numbers = {seat.number for seat in done}
        score_match(
            db, ranked, numbers, self._tallies(ranked), self._anchors(ranked), self._clock.now()
        )

    def _tallies(self, row: GameRow) -> list[str]:
        """The running totals that a game adds to."""
        return [row.kind]

    def _timer(self, turn: timedelta, seats: Iterable[Seat], user_installed: bool) -> Timer:
        now = self._clock.now()
        if user_installed:
            return Timer(now + turn)
        has_company = sum(not seat.level for seat in seats) > 1
        notify_at = now + min(LIVE, turn / 2) if has_company else None
        return Timer(now + turn, now + turn * _REMIND_AFTER, notify_at)

    def _advance(self, db: Connection, row: GameRow, turn: timedelta) -> GameRow:
        timer = self._timer(turn, row.seats, row.user_installed)
        return store.advance(db, row.id, self._clock.now(), timer)


def _won_alone(row: GameRow, winner: Seat) -> bool:
    """Whether a win was over a person who really played, with no help, and not by the bot."""
    had_rival = sum(seat.counts and seat.user_id is not None for seat in row.seats) > 1
    return had_rival and winner.user_id not in row.help_taken_by and not winner.level
