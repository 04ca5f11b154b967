"""What every kind of game in a channel has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import timedelta
from sqlite3 import Connection
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias

from pydantic import BaseModel

from bot.core import names, server_settings
from bot.core.i18n import current_language
from bot.core.markup import countdown
from bot.core.request import Request
from bot.core.service import Resources, Service, reads, writes
from bot.games import store
from bot.games.checks import Occupied, Unfinished, check_may_start, still_running
from bot.games.options import GameOptions, Options
from bot.games.rows import Ending, GameRow, Opening
from bot.games.state import GameState, S
from engine.errors import Refusal


class Slot(NamedTuple):
    """A place for one running game in each channel. `/<name> show` shows that game."""

    name: str
    nothing_running: str


class GameEnd(NamedTuple):
    row: GameRow
    left_by: int | None
    """Who resigned, ran out of time or was removed, where that ended a game with no result."""
    ran_out_of_time: bool
    """Whether that is how they left."""


class GameService(Service, ABC, Generic[S]):
    """One kind of game. Unless it says otherwise, it is the channel's, and has no loser."""

    kind: ClassVar[str]
    slot: ClassVar[Slot | None] = None
    exported_settings: ClassVar[tuple[str, ...]]
    """What `/privacy export` may show of its settings. Anything else is taken to be secret."""
    idle_after: ClassVar[timedelta] = timedelta(minutes=30)
    """How long it must lie untouched before anyone may end it."""

    def __init__(self, resources: Resources, kinds: "Kinds") -> None:
        super().__init__(resources)
        self._kinds = kinds

    def check_free(self, db: Connection, channel_id: int, slot: Slot) -> None:
        for row in reversed(store.running_in(db, "channel", channel_id)):
            if self._kinds[row.kind].takes_up(row, slot):
                raise self._kinds[row.kind].occupied(row)

    def takes_up(self, row: GameRow, slot: Slot) -> bool:
        """Whether a running game of this kind keeps others out of one of its channel's slots."""
        return row.slot == slot.name and not row.is_personal

    def check_room(self, db: Connection, request: Request, slot: Slot, opening: Opening) -> None:
        """Refuse a game whose place is taken: the channel's slot, or its starter's own."""
        if not opening.is_personal:
            self.check_free(db, request.channel_id, slot)
        elif row := store.running(db, request.channel_id, slot.name, owner=request.user_id):
            raise Unfinished(row)

    def service_for(self, kind: str) -> "SeatedService[GameState, GameOptions]":
        service = self._kinds[kind]
        assert isinstance(service, SeatedService)
        return service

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
        check_may_start(db, request, server_settings.load(db, request.server_id))

    def check_may_stop(self, request: Request, state: S) -> None:
        row = state.row
        idle_at = row.active_at + self.idle_after
        is_entitled = request.user_id == row.started_by or request.is_moderator
        if not is_entitled and self._clock.now() < idle_at:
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

    def remove(self, db: Connection, state: S, user_id: int) -> None:
        """Take someone out of the game against their will. It is nobody's loss or win."""
        if state.seat_of(user_id):
            self.withdraw(db, state, user_id)

    def time_out(self, db: Connection, state: S) -> None:
        self.end(db, state.row, Ending.EXPIRED)

    def end(
        self,
        db: Connection,
        row: GameRow,
        ending: Ending,
        *,
        counts: bool = True,
        left_by: int | None = None,
        ran_out_of_time: bool = False,
    ) -> GameRow:
        """End a game, count its results, and tell every kind. Every game ends here."""
        ended = store.end(db, row.id, ending, self._clock.now())
        if counts:
            self._count_results(db, ended)
            ended = store.get(db, row.id)
        for service in self._kinds.values():
            service.on_game_end(db, GameEnd(ended, left_by, ran_out_of_time))
        return ended

    def on_game_end(self, db: Connection, end: GameEnd) -> None:
        """Act on the end of a game of any kind, in the transaction that ends it."""

    def on_late_join(self, db: Connection, request: Request, row: GameRow) -> None:
        """Act on someone's joining a running game of any kind. A `Refusal` keeps them out."""

    def _count_results(self, db: Connection, row: GameRow) -> None:
        """Add a game that has just ended to its players' totals."""

    def _running(self, db: Connection, request: Request, game_id: int | None = None) -> S:
        """Load the game that a button names, or else the one that is running in the channel."""
        row: GameRow | None
        if game_id is not None:
            row = still_running(db, game_id)
        else:
            assert self.slot is not None
            if (row := store.meant_by(db, request, self.slot.name)) is None:
                raise Refusal(self.slot.nothing_running)
        if row.kind != self.kind:
            raise self._kinds[row.kind].occupied(row)
        return self.read(row)

    def _create(self, db: Connection, request: Request, opening: Opening, slot: Slot | None) -> S:
        server = server_settings.load(db, request.server_id)
        check_may_start(db, request, server)
        if slot:
            self.check_room(db, request, slot, opening)
        names.remember(db, request.guild_id, request.names)
        language, now = server.language or current_language(), self._clock.now()
        slot_name = slot.name if slot else None
        return self.read(
            store.create(db, self.kind, slot_name, request, opening, language=language, now=now)
        )

    def _change_settings(
        self, db: Connection, row: GameRow, old: BaseModel, **changes: object
    ) -> S:
        store.set_settings(db, row.id, old.model_copy(update=changes))
        return self.read(store.get(db, row.id))


class SeatedService(GameService[S], Generic[S, Options]):
    """A kind of game that people sit down to, and so can gather for in a lobby."""

    slot: ClassVar[Slot]
    options_type: type[Options]
    lobby_life: ClassVar[timedelta] = timedelta(hours=1)
    """How long its lobby or its invitation stays open with nothing happening."""

    async def prepare(self, options: Options) -> Options:
        """Do any slow work that `set_up` needs, before the transaction."""
        return options

    @abstractmethod
    def set_up(
        self, db: Connection, request: Request, options: Options, people: Sequence[int]
    ) -> Opening:
        """Seat the people, with the bot in whatever seats it takes."""

    def arrange(
        self,
        db: Connection,
        first: Request,
        options: Options,
        others: Sequence[int],
        language: str,
    ) -> S:
        """Start a game that none of its players asked for, in a slot that has been kept for it."""
        opening = self.set_up(db, first, options, [first.user_id, *others])
        now, slot = self._clock.now(), self.slot.name
        return self.read(
            store.create(db, self.kind, slot, first, opening, language=language, now=now)
        )

    async def start(self, request: Request, options: Options, others: Sequence[int] = ()) -> S:
        """Start a game at once, with no lobby."""
        return await self._start(request, await self.prepare(options), [request.user_id, *others])

    @writes
    def _start(
        self, db: Connection, request: Request, options: Options, people: Sequence[int]
    ) -> S:
        return self._create(db, request, self.set_up(db, request, options, people), self.slot)


Kinds: TypeAlias = dict[str, GameService[Any]]
"""Every kind of game's service, by its name."""
