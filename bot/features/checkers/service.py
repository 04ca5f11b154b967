"""Chinese checkers: seating, moves by people and by the bot, and endings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from random import Random
from sqlite3 import Connection
from typing import ClassVar

from bot.core import names
from bot.core import server_settings as house
from bot.core.request import Request
from bot.core.service import writes
from bot.features.checkers.state import Settings, Table
from bot.games import results
from bot.games import store as games
from bot.games.matches import BotMove, Matches, check_fresh, check_on_turn, seat_of
from bot.games.options import TablePlan
from bot.games.rows import Ending, Kind, Record, Seat, Unrated
from engine.checkers.baselines import greedy
from engine.checkers.board import SEATING, Corner
from engine.checkers.game import rank
from engine.checkers.levels import ELO, Level
from engine.checkers.notation import read_path, write_path
from engine.checkers.rules import Move
from engine.checkers.search import StopSignal, choose_move
from engine.errors import Refusal

_HINT_EFFORT = 0.5


class Tables(Matches[Table]):
    kind = Kind.CHECKERS
    anchors: ClassVar = {str(level): rating for level, rating in ELO.items()}

    def read(self, record: Record) -> Table:
        return Table.of(record)

    @writes
    def start(self, db: Connection, request: Request, plan: TablePlan) -> Table:
        return self.seat(db, request, plan, [request.user_id])

    def seat(
        self, db: Connection, request: Request, plan: TablePlan, people: Sequence[int]
    ) -> Table:
        """The first person sits at the bottom, and the bot takes whatever seats are left."""
        corners = SEATING[plan.players]
        seats = [Seat(corner, user_id) for corner, user_id in zip(corners, people, strict=False)]
        seats += [Seat(corner, level=plan.level) for corner in corners[len(people) :]]
        settings = Settings(
            level=plan.level,
            corners=plan.corners,
            first=corners[0 if plan.first else 1 % len(corners)],
            hints=plan.hints,
            turn=timedelta(minutes=house.rules(db, request).turn_minutes),
        )
        timer = self._timer(settings.turn, seats, request.answers_only)
        return self._create(db, request, settings, timer, seats)

    def plan_again(self, state: Table) -> TablePlan:
        settings, players = state.settings, len(state.record.seats)
        return TablePlan(
            level=settings.level,
            players=players,
            corners=settings.corners,
            first=settings.first == SEATING[players][0],
            hints=settings.hints,
        )

    async def prefer(self, request: Request, table: Table, as_text: bool) -> Table:
        """Note how a player wants the board. While any of them wants text, it is text."""
        seat = table.seat_of(request.user_id)
        if seat is None or as_text == (seat.number in table.settings.text_readers):
            return table
        return await self._set_text_reader(request, table.record.id, seat, as_text)

    async def on_turn(
        self, request: Request, game_id: int | None = None, revision: int | None = None
    ) -> Table:
        table = await self.current(request, game_id)
        check_on_turn(request, table, revision)
        return table

    @writes
    def move(
        self,
        db: Connection,
        request: Request,
        text: str,
        game_id: int | None = None,
        revision: int | None = None,
    ) -> Table:
        table = self._running(db, request, game_id)
        check_on_turn(request, table, revision)
        names.remember(db, request.guild_id, request.names)
        return self._play(db, table, text, request.user_id)

    async def hint(self, request: Request) -> tuple[Table, Move]:
        table = await self._take_hint(request)
        async with self._workers.searching.turn(request.user_id) as effort:
            return table, await self._search(table, Level.MASTER, effort * _HINT_EFFORT)

    async def undoable(self, request: Request) -> tuple[Table, Seat]:
        table = await self.current(request)
        seat = seat_of(request, table)
        _moves_before_last_of(table, seat.number)
        return table, seat

    async def asked_to_undo(
        self, request: Request, game_id: int, revision: int
    ) -> tuple[Table, Seat]:
        table = await self.current(request, game_id)
        seat = seat_of(request, table)
        check_fresh(table, revision)
        return table, seat

    @writes
    def undo(self, db: Connection, table: Table, asker: Corner) -> Table:
        """Take back a player's last move and every move since, if the table has not moved on."""
        record = games.get(db, table.record.id)
        check_fresh(replace(table, record=record), table.record.revision)
        games.keep_moves(db, record.id, _moves_before_last_of(table, asker))
        games.mark_helped(db, record.id, table.seat(asker).user_id or 0)
        table = self.read(record)
        settings = table.settings.model_copy(update={"was_under_way": table.is_under_way})
        games.set_settings(db, record.id, settings.model_dump_json())
        return self.read(self._advance(db, record, table.settings.turn))

    @writes
    def hand_to_bot(self, db: Connection, request: Request, game_id: int, corner: Corner) -> Table:
        """For a moderator, when someone has gone. It is neither their loss nor anyone's win."""
        table = self._running(db, request, game_id)
        if not request.is_moderator:
            raise Refusal("Only a moderator can hand someone's seat to me.")
        seat = table.seat(corner)
        if seat not in table.people:
            raise Refusal("I am playing that seat already.")
        if not table.outlasts_a_leaver:
            raise Refusal("Nobody else would be left. `/stop` ends the game.")
        self._take_over(db, table, seat._replace(unrated=Unrated.REPLACED))
        return self.read(games.get(db, game_id))

    @writes
    def _set_text_reader(
        self, db: Connection, request: Request, game_id: int, seat: Seat, as_text: bool
    ) -> Table:
        table = self._running(db, request, game_id)
        readers = table.settings.text_readers
        readers = readers | {seat.number} if as_text else readers - {seat.number}
        settings = table.settings.model_copy(update={"text_readers": readers})
        games.set_settings(db, game_id, settings.model_dump_json())
        return Table(games.get(db, game_id), settings, table.game)

    @writes
    def _take_hint(self, db: Connection, request: Request) -> Table:
        table = self._running(db, request)
        check_on_turn(request, table)
        if table.is_between_people and not table.settings.hints:
            raise Refusal("Hints are off in this game. Start one with `hints:True` for them.")
        games.mark_helped(db, table.record.id, request.user_id)
        return table

    async def _choose(self, state: Table, simply: bool) -> BotMove:
        if simply:
            return BotMove(str(greedy(state.game.position, Random())), is_below_level=True)
        level = state.settings.level
        if not state.has_slow_bot:
            choice = await self._workers.solving.run(choose_move, state.game, level)
            return BotMove(str(choice.move))
        async with self._workers.searching.turn(state.record.started_by) as effort:
            move = await self._search(state, level, effort)
        return BotMove(str(move), is_below_level=effort < 1 and level is not Level.CLASSIC)

    async def _search(self, table: Table, level: Level, effort: float) -> Move:
        stop, pool = StopSignal(), self._workers.searching
        try:
            return (await pool.run(choose_move, table.game, level, stop=stop, effort=effort)).move
        finally:
            stop.set()  # cancelling the wait would not by itself stop the thread

    def _play(self, db: Connection, state: Table, text: str, user_id: int | None) -> Table:
        game = state.game.play(read_path(text))
        games.add_move(db, state.record, user_id, write_path(game.turns[-1].path))
        if game.outcome:
            ending = Ending.STALLED if game.outcome.stalled else Ending.WON
            ranks = _leavers_last(state.record.seats, game.outcome.ranks)
            record = self._finish(db, state, ending, ranks)
        else:
            record = self._advance(db, state.record, state.settings.turn)
        return Table(record, state.settings, game)

    def _forfeit(self, db: Connection, state: Table, seat: Seat, ending: Ending) -> None:
        """The seat ranks last of those still playing. With others to play on, the bot takes it."""
        if state.outlasts_a_leaver:
            unrated = None if state.is_under_way else Unrated.LEFT_EARLY
            self._take_over(db, state, seat._replace(unrated=unrated))
        elif state.is_under_way:
            ranks = _leavers_last(_with_leaver(state, seat), rank(state.game.position))
            self._finish(db, state, ending, ranks)
        else:
            self._end(db, state, Ending.CALLED_OFF)

    def _take_over(self, db: Connection, table: Table, seat: Seat) -> None:
        record, level = table.record, table.settings.level
        seats = _with_leaver(table, seat._replace(level=level))
        games.put_seats(db, record.id, seats)
        if seat.counts:  # the loss counts now, whatever becomes of the game
            so_far = tuple(other._replace(rank=other.rank or 1) for other in seats)
            self._score(db, replace(record, seats=so_far), [seat])
        if seat.number == table.game.position.turn:
            self._advance(db, record, table.settings.turn)

    def _finish(
        self, db: Connection, state: Table, ending: Ending, ranks: Mapping[int, int]
    ) -> Record:
        record = super()._finish(db, state, ending, ranks)
        if len(record.seats) == 1:
            crossed = ending is Ending.WON
            moves = len(record.moves) if crossed and not record.helped else None
            results.add_solitaire(db, record.started_by, crossed, moves)
        return record


def _with_leaver(table: Table, leaver: Seat) -> list[Seat]:
    seats = table.record.seats
    last = sum(seat.rank is None for seat in seats)
    return [leaver._replace(rank=last) if seat.number == leaver.number else seat for seat in seats]


def _leavers_last(seats: Sequence[Seat], ranks: Mapping[Corner, int]) -> dict[Corner, int]:
    """Keep the place of each seat that was ranked on leaving, and close up the rest."""
    stayed = [ranks[seat.number] for seat in seats if seat.rank is None]
    return {
        seat.number: seat.rank or 1 + sum(other < ranks[seat.number] for other in stayed)
        for seat in seats
    }


def _moves_before_last_of(table: Table, player: Corner) -> int:
    theirs = [number for number, turn in enumerate(table.game.turns) if turn.player == player]
    if not theirs:
        raise Refusal("You have no move to take back.")
    return theirs[-1]
