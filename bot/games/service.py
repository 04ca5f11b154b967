"""What every kind of game in a channel has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from sqlite3 import Connection
from typing import ClassVar, Generic, TypeVar

from pydantic import BaseModel

from bot.core import names
from bot.core import server_settings as house
from bot.core.markup import countdown, person
from bot.core.request import Request
from bot.core.service import Service, reads
from bot.games import store as games
from bot.games.rows import Ending, GameRow, Kind, Seat, Slot, Timer
from engine.errors import Refusal

MOST_OPEN_GAMES = 25

NOTHING_RUNNING = {
    Slot.BULLS: "No game of Bulls and Cows is running here. `/guess 1234` starts one.",
    Slot.CHECKERS: "No game of Chinese checkers is running here. `/checkers play` starts one.",
}
_RUNNING = {
    Kind.BULLS: "A game of Bulls and Cows is already running here: {link}. Join in with `/guess`.",
    Kind.DUEL: "{players} are in a duel here: {link}. Until it ends, play in a thread or a DM.",
    Kind.CHECKERS: "A game of Chinese checkers is already running here: {link}.",
    Kind.LOBBY: "A table here is waiting for players: {link}.",
}


class Stale(Refusal):
    """A button from a message that its game has left behind."""

    def __init__(self, game_id: int, sentence: str = "That game is over.") -> None:
        super().__init__(sentence)
        self.game_id = game_id


class Occupied(Refusal):
    """Another game has the slot."""

    def __init__(self, row: GameRow) -> None:
        players = " and ".join(
            "Bullhop" if seat.level else row.name(seat.user_id) for seat in row.seats
        )
        super().__init__(_RUNNING[row.kind].format(link=row.link, players=players))


@dataclass(frozen=True)
class GameState:
    """A stored game, read into a form that can be checked and drawn."""

    row: GameRow

    @property
    def awaited(self) -> Seat | None:
        """The seat that a running game is waiting for, if any one in particular."""
        return None

    @property
    def bot_to_move(self) -> bool:
        return bool(self.awaited and self.awaited.level)

    @property
    def has_slow_bot(self) -> bool:
        """Whether the bot's move takes long enough to be worth announcing."""
        return False

    @property
    def is_under_way(self) -> bool:
        """Whether every side has really played. Until then, giving up calls the game off."""
        return True

    @property
    def people(self) -> list[Seat]:
        """The seats that people still play."""
        return [seat for seat in self.row.seats if not seat.level]

    @property
    def to_call(self) -> int | None:
        """Whom to notify: the person awaited, where they may have been waiting for another."""
        if self.awaited and not self.bot_to_move and len(self.people) > 1:
            return self.awaited.user_id
        return None

    @property
    def is_between_people(self) -> bool:
        return sum(seat.user_id is not None for seat in self.row.seats) > 1

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat in self.people if seat.user_id == user_id), None)


S = TypeVar("S", bound=GameState)


class GameService(Service, ABC, Generic[S]):
    """One kind of game. Unless it says otherwise, it is the channel's, and has no loser."""

    kind: ClassVar[Kind]
    idle_after: ClassVar[timedelta] = timedelta(minutes=30)
    """How long it must lie untouched before anyone may end it."""

    @abstractmethod
    def read(self, row: GameRow) -> S: ...

    @reads
    def current(self, db: Connection, request: Request, game_id: int | None = None) -> S:
        return self._running(db, request, game_id)

    async def play_bots(self, state: S, *, fallback: bool = False) -> S:  # noqa: ARG002
        """Make every move that the bot owes. `simply` is for when its engine has failed."""
        return state

    @reads
    def check_may_start(self, db: Connection, request: Request) -> None:
        _check_may_start(db, request)

    def check_may_stop(self, request: Request, state: S) -> None:
        row = state.row
        idle_at = row.active_at + self.idle_after
        is_entitled = request.user_id == row.started_by or request.is_moderator
        if not is_entitled and self._clock() < idle_at:
            raise Refusal(
                f"{row.name(row.started_by)} started the game that is running here, so only "
                "they or a moderator can end it. "
                f"If nobody plays on, anyone can {countdown(idle_at)}."
            )

    def stop(self, db: Connection, state: S, user_id: int) -> None:  # noqa: ARG002
        self._end(db, state, Ending.STOPPED)

    def withdraw(self, db: Connection, state: S, user_id: int) -> None:
        """Take someone out of their seat."""
        self.stop(db, state, user_id)

    def time_out(self, db: Connection, state: S) -> None:
        self._end(db, state, Ending.EXPIRED)

    def _end(self, db: Connection, state: S, ending: Ending) -> GameRow:
        return games.end(db, state.row.id, ending, self._clock())

    def _running(self, db: Connection, request: Request, game_id: int | None = None) -> S:
        """The channel's game. A button names its own, and must not reach a later one."""
        if game_id is not None:
            if (named := still_running(db, game_id)).kind is not self.kind:
                raise Occupied(named)
            return self.read(named)
        assert self.kind.slot is not None
        row = games.running(db, request.channel_id, self.kind.slot)
        if row is None:
            raise Refusal(NOTHING_RUNNING[self.kind.slot])
        if row.kind is not self.kind:
            raise Occupied(row)
        return self.read(row)

    def _create(
        self,
        db: Connection,
        request: Request,
        settings: BaseModel,
        timer: Timer,
        seats: Iterable[Seat] = (),
    ) -> S:
        _check_may_start(db, request)
        if self.kind.slot:
            check_free(db, request, self.kind.slot)
        names.remember(db, request.guild_id, request.names)
        row = games.create(
            db,
            self.kind,
            settings.model_dump_json(),
            channel_id=request.channel_id,
            guild_id=request.guild_id,
            user_installed=request.user_installed,
            started_by=request.user_id,
            now=self._clock(),
            timer=timer,
            seats=seats,
        )
        return self.read(row)


def still_running(db: Connection, game_id: int) -> GameRow:
    row = games.find(db, game_id)
    if row is None or row.ending:
        raise Stale(game_id)
    return row


def check_free(db: Connection, request: Request, slot: Slot) -> None:
    if row := games.running(db, request.channel_id, slot):
        raise Occupied(row)


def _check_may_start(db: Connection, request: Request) -> None:
    house.rules(db, request).check_allows_games(request)
    if len(games.opened_by(db, request.user_id)) >= MOST_OPEN_GAMES:
        raise Refusal(
            f"{person(request.user_id, request.name)} has {MOST_OPEN_GAMES} games open, which is "
            "the most that one person can start. Finish or `/stop` one first."
        )
