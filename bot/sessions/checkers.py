"""Chinese checkers: seating, moves by people and by the bot, and endings."""

from collections.abc import Sequence
from datetime import timedelta

from aiosqlite import Connection

from bot.sessions.base import Request, Sessions, Stale
from bot.sessions.table import Settings, Table
from bot.store import games
from bot.store.games import Ending, Kind, Seat
from engine.checkers.board import SEATING, Hole
from engine.checkers.game import rank
from engine.checkers.levels import Level
from engine.checkers.notation import write_path
from engine.checkers.rules import Corners, Move
from engine.checkers.search import StopSignal, choose_move
from engine.errors import Refusal


class CheckersSessions(Sessions):
    kind = Kind.CHECKERS
    idle_after = timedelta(hours=24)
    how_to_start = "No game of Chinese checkers is running here. `/checkers play` starts one."

    async def if_behind(self, game_id: int) -> Table | None:
        """The table, if it is owed a move or a fresh board."""
        async with self._database.reading() as db:
            record = await games.find(db, game_id)
        if record is None or (record.showing and record.showing.revision == record.revision):
            return None
        return Table.of(record)

    async def latest(self, table: Table) -> Table:
        """The same table as it stands now, replayed only if it has changed."""
        async with self._database.reading() as db:
            record = await games.get(db, table.record.id)
        return table if record == table.record else Table.of(record)

    async def current(self, request: Request) -> Table:
        async with self._database.reading() as db:
            return Table.of(await self._running(db, request))

    async def behind(self) -> list[int]:
        """The games that are owed a move or a fresh board."""
        async with self._database.reading() as db:
            return await games.behind(db, self.kind)

    async def start(self, request: Request, level: Level, corners: Corners, first: bool) -> Table:
        bottom, top = SEATING[2]
        settings = Settings(corners=corners, first=bottom if first else top)
        async with self._database.writing() as db:
            if await games.running(db, request.channel_id, self.kind):
                raise Refusal(
                    "A game of Chinese checkers is already running here. "
                    "`/checkers show` brings up its board, and `/stop` ends it."
                )
            record = await games.create(
                db,
                self.kind,
                settings.model_dump_json(),
                channel_id=request.channel_id,
                guild_id=request.guild_id,
                started_by=request.user_id,
                now=self._clock(),
                seats=[Seat(bottom, user_id=request.user_id), Seat(top, level=level)],
            )
        return Table.of(record)

    async def show(self, request: Request, as_text: bool) -> Table:
        """The channel's table, which from now on is drawn as asked."""
        async with self._database.writing() as db:
            table = Table.of(await self._running(db, request))
            settings = table.settings.model_copy(update={"as_text": as_text})
            await games.set_settings(db, table.record, settings.model_dump_json())
            return Table(await games.get(db, table.record.id), settings, table.game)

    async def seated(self, request: Request) -> Table:
        """The channel's table, if this person is playing at it."""
        table = await self.current(request)
        _check_seated(request, table)
        return table

    async def on_turn(
        self, request: Request, game_id: int | None = None, revision: int | None = None
    ) -> Table:
        """The channel's table, if it is this person's move."""
        async with self._database.reading() as db:
            return await self._on_turn(db, request, game_id, revision)

    async def move(
        self,
        request: Request,
        holes: Sequence[Hole],
        game_id: int | None = None,
        revision: int | None = None,
    ) -> Table:
        async with self._database.writing() as db:
            table = await self._on_turn(db, request, game_id, revision)
            return await self._play(db, table, holes, request.user_id)

    async def play_bots(self, table: Table) -> Table:
        """Make every move that the bot owes."""
        while level := table.bot_to_move:
            move = await self._search(table, level)
            async with self._database.writing() as db:
                record = await games.get(db, table.record.id)
                if record.revision == table.record.revision:
                    table = await self._play(db, table, move, user_id=None)
                else:  # someone resigned meanwhile
                    table = Table.of(record)
        return table

    async def endable(self, request: Request) -> Table:
        """The channel's table, if this person may resign from it or clear it away."""
        table = await self.current(request)
        if not table.seat_of(request.user_id):
            self._check_may_end(request, table.record)
        return table

    async def stop(self, request: Request, game_id: int) -> Table:
        """Resign, for someone who is seated. For anyone else, end the game with no result."""
        async with self._database.writing() as db:
            table = Table.of(await self._running(db, request, game_id))
            if seat := table.seat_of(request.user_id):
                position = table.game.position
                [winner] = set(position.players) - {seat.number}
                ending, ranks = Ending.RESIGNED, rank(position, winner)
            else:
                self._check_may_end(request, table.record)
                ending, ranks = Ending.STOPPED, None
            await games.end(db, table.record, ending, self._clock(), ranks)
            return Table(await games.get(db, game_id), table.settings, table.game)

    async def _on_turn(
        self, db: Connection, request: Request, game_id: int | None, revision: int | None
    ) -> Table:
        table = Table.of(await self._running(db, request, game_id))
        _check_seated(request, table)
        if revision not in (None, table.record.revision):
            raise Stale("The game has moved on since that board. `/checkers show` has the latest.")
        if table.to_move.user_id != request.user_id:
            raise Refusal("It isn't your turn yet.")
        return table

    async def _play(
        self, db: Connection, table: Table, holes: Sequence[Hole], user_id: int | None
    ) -> Table:
        game = table.game.play(holes)
        now = self._clock()
        await games.add_move(db, table.record, user_id, write_path(game.turns[-1].path), now)
        if outcome := game.outcome:
            ending = Ending.STALLED if outcome.stalled else Ending.WON
            await games.end(db, table.record, ending, now, outcome.ranks)
        return Table(await games.get(db, table.record.id), table.settings, game)

    async def _search(self, table: Table, level: Level) -> Move:
        stop = StopSignal()
        try:
            choice = await self._workers.searching.run(choose_move, table.game, level, stop=stop)
        finally:
            stop.set()  # cancelling the wait would not by itself stop the thread
        return choice.move


def _check_seated(request: Request, table: Table) -> None:
    if not table.seat_of(request.user_id):
        raise Refusal(
            "You aren't playing in this game. "
            "`/checkers play` in a thread or a DM starts one of your own."
        )
