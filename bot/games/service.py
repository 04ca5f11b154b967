"""What every kind of game in a channel has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from datetime import timedelta
from sqlite3 import Connection
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple

from pydantic import BaseModel

from bot.core import names, server_settings
from bot.core.i18n import current_language
from bot.core.markup import countdown, person
from bot.core.request import Request
from bot.core.server_settings import ServerSettings
from bot.core.service import Resources, Service, reads
from bot.games import store
from bot.games.rows import Ending, GameRow, Seat, Timer
from bot.games.state import S
from engine.errors import Refusal

if TYPE_CHECKING:
    from bot.games.registry import GameRegistry

MOST_OPEN_GAMES = 25


class Slot(NamedTuple):
    """A channel has room for one running game in each. `/<name> show` shows that game."""

    name: str
    nothing_running: str


class Stale(Refusal):
    """A button from a message that its game has left behind."""

    def __init__(self, message: str, game_id: int, /, **values: object) -> None:
        super().__init__(message, **values)
        self.game_id = game_id


class Occupied(Refusal):
    """Another game has the slot."""


class GameService(Service, ABC, Generic[S]):
    """One kind of game. Unless it says otherwise, it is the channel's, and has no loser."""

    kind: ClassVar[str]
    slot: ClassVar[Slot | None] = None
    exported_settings: ClassVar[tuple[str, ...]]
    """What `/privacy export` may show of its settings. Anything else is taken to be secret."""
    idle_after: ClassVar[timedelta] = timedelta(minutes=30)
    """How long it must lie untouched before anyone may end it."""

    def __init__(self, resources: Resources, registry: "GameRegistry") -> None:
        super().__init__(resources)
        self._registry = registry

    @abstractmethod
    def read(self, row: GameRow) -> S: ...

    def occupied(self, row: GameRow) -> Occupied:
        """What to tell someone who wants this game's slot."""
        return Occupied("A game is already running here: {link}.", link=row.link)

    def export(self, settings: dict[str, Any], seat: int | None) -> dict[str, Any]:  # noqa: ARG002
        """What the person in a seat, or in none, may be given of a game's settings."""
        return {
            "settings": {key: settings[key] for key in self.exported_settings if key in settings}
        }

    @reads
    def current(self, db: Connection, request: Request, game_id: int | None = None) -> S:
        return self._running(db, request, game_id)

    async def play_bots(self, state: S, *, fallback: bool = False) -> S:  # noqa: ARG002
        """Make every move that the bot owes. `fallback` is for when its engine has failed."""
        return state

    @reads
    def check_may_start(self, db: Connection, request: Request) -> None:
        _check_may_start(db, request, server_settings.load(db, request.server_id))

    def check_may_stop(self, request: Request, state: S) -> None:
        row = state.row
        idle_at = row.active_at + self.idle_after
        is_entitled = request.user_id == row.started_by or request.is_moderator
        if not is_entitled and self._clock() < idle_at:
            raise Refusal(
                "{starter} started the game that is running here, so only they or a moderator can "
                "end it. If nobody plays on, anyone can {in_a_while}.",
                starter=row.name(row.started_by),
                in_a_while=countdown(idle_at),
            )

    def stop(self, db: Connection, state: S, user_id: int) -> None:  # noqa: ARG002
        self.end(db, state.row, Ending.STOPPED)

    def withdraw(self, db: Connection, state: S, user_id: int) -> None:
        """Take someone out of their seat."""
        self.stop(db, state, user_id)

    def time_out(self, db: Connection, state: S) -> None:
        self.end(db, state.row, Ending.EXPIRED)

    def end(self, db: Connection, row: GameRow, ending: Ending, *, counts: bool = True) -> GameRow:
        """The one place where a game ends, and where its results are counted."""
        ended = store.end(db, row.id, ending, self._clock())
        if not counts:
            return ended
        self._count_results(db, ended)
        return store.get(db, row.id)

    def _count_results(self, db: Connection, row: GameRow) -> None:
        """Add a game that has just ended to its players' totals."""

    def _running(self, db: Connection, request: Request, game_id: int | None = None) -> S:
        """The channel's game. A button names its own, and must not reach a later one."""
        row: GameRow | None
        if game_id is not None:
            row = still_running(db, game_id)
        else:
            assert self.slot is not None
            if (row := store.running(db, request.channel_id, self.slot.name)) is None:
                raise Refusal(self.slot.nothing_running)
        if row.kind != self.kind:
            raise self._registry.service_of(row).occupied(row)
        return self.read(row)

    def _create(
        self,
        db: Connection,
        request: Request,
        settings: BaseModel,
        timer: Timer,
        seats: Iterable[Seat] = (),
        slot: Slot | None = None,
    ) -> S:
        server = server_settings.load(db, request.server_id)
        _check_may_start(db, request, server)
        if slot := slot or self.slot:
            self._registry.check_free(db, request, slot)
        names.remember(db, request.guild_id, request.names)
        row = store.create(
            db,
            self.kind,
            slot.name if slot else None,
            request,
            settings.model_dump_json(),
            language=server.language or current_language(),
            now=self._clock(),
            timer=timer,
            seats=seats,
        )
        return self.read(row)


def still_running(db: Connection, game_id: int) -> GameRow:
    row = store.find(db, game_id)
    if row is None or row.ending:
        raise Stale("That game is over.", game_id)
    return row


def _check_may_start(db: Connection, request: Request, server: ServerSettings) -> None:
    server.check_allows_games(request)
    if len(store.opened_by(db, request.user_id)) >= MOST_OPEN_GAMES:
        raise Refusal.counted(
            "{name} has {count} game open, which is the most that one person can start. "
            "Finish or `/stop` one first.",
            "{name} has {count} games open, which is the most that one person can start. "
            "Finish or `/stop` one first.",
            MOST_OPEN_GAMES,
            name=person(request.user_id, request.name),
        )
