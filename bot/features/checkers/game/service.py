"""Chinese checkers: seating, moves by people and by the bot, and endings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from random import Random
from sqlite3 import Connection

from bot.core import server_settings
from bot.core.request import Request
from bot.core.server_settings import ServerSettings
from bot.core.service import writes
from bot.features.checkers.board.marks import read_taps
from bot.features.checkers.defaults import CheckersDefaults
from bot.features.checkers.game.state import (
    CHECKERS,
    CheckersOptions,
    CheckersSettings,
    CheckersState,
)
from bot.features.checkers.game.store import add_solitaire, is_newcomer
from bot.games import store
from bot.games.checks import Occupied, check_fresh, check_on_turn, seat_of
from bot.games.matches import BotMove, MatchService
from bot.games.rows import Ending, GameRow, Opening, Seat, Unrated
from engine.checkers.baselines import greedy
from engine.checkers.board import SEATING, Corner
from engine.checkers.game import rank
from engine.checkers.levels import Level, anchors
from engine.checkers.notation import read_path, write_path
from engine.checkers.rules import Move
from engine.checkers.search import StopSignal, choose_move
from engine.errors import Refusal

_HINT_EFFORT = 0.5


class CheckersService(MatchService[CheckersState, CheckersOptions]):
    kind = "checkers"
    slot = CHECKERS
    options_type = CheckersOptions
    exported_settings = tuple(CheckersSettings.model_fields)

    def read(self, row: GameRow) -> CheckersState:
        return CheckersState.of(row)

    def occupied(self, row: GameRow) -> Occupied:
        return Occupied(
            "A game of Chinese checkers is already running here: {link}.", link=row.link
        )

    def set_up(
        self, db: Connection, request: Request, options: CheckersOptions, people: Sequence[int]
    ) -> Opening:
        """Seat the people from the bottom corner on, and the bot in whatever seats are left."""
        corners = SEATING[options.players]
        taken = dict(zip(corners, people, strict=False))
        seats = [Seat(corner, user_id) for corner, user_id in taken.items()]
        seats += [Seat(corner, level=options.level) for corner in corners if corner not in taken]
        usual = CheckersDefaults.of(server_settings.load(db, request.server_id))
        settings = CheckersSettings(
            rules=options.rules,
            level=options.level,
            first=corners[0] if options.first or len(corners) == 1 else corners[1],
            hints=options.hints,
            turn=timedelta(minutes=options.clock or usual.turn_minutes),
            clock=options.clock,
            text_readers=frozenset(
                corner for corner, user_id in taken.items() if self._choices.prefers_text(user_id)
            ),
            newcomers=frozenset(
                corner for corner, user_id in taken.items() if is_newcomer(db, user_id)
            ),
        )
        return Opening(settings, self._timer(settings.turn, seats, request.user_installed), seats)

    def options_of(self, state: CheckersState) -> CheckersOptions:
        settings, players = state.settings, len(state.row.seats)
        return CheckersOptions(
            level=settings.level,
            players=players,
            rules=settings.rules,
            first=settings.first == SEATING[players][0],
            hints=settings.hints,
            clock=settings.clock,
        )

    def usual_options(self, settings: ServerSettings) -> CheckersOptions:
        usual = CheckersDefaults.of(settings)
        return CheckersOptions(level=usual.level, rules=usual.rules_for(players=2))

    @writes
    def prefer(
        self, db: Connection, request: Request, game_id: int, as_text: bool
    ) -> CheckersState:
        """Note whether a player wants this game's board in text. While any does, it is."""
        state = self._running(db, request, game_id)
        if (seat := state.seat_of(request.user_id)) is None:
            return state
        readers = state.settings.text_readers
        readers = readers | {seat.number} if as_text else readers - {seat.number}
        return self._change_settings(db, state.row, state.settings, text_readers=readers)

    @writes
    def change_level(
        self, db: Connection, request: Request, game_id: int, level: Level
    ) -> CheckersState:
        state = self._running(db, request, game_id)
        seat_of(request, state)
        if not state.may_change_level:
            raise Refusal("The level can only be changed before your first move.")
        self.options_of(state).model_copy(update={"level": level}).check()
        store.put_seats(
            db, game_id, [seat._replace(level=level) for seat in state.row.seats if seat.level]
        )
        return self._change_settings(db, state.row, state.settings, level=level)

    async def on_turn(
        self, request: Request, game_id: int | None = None, revision: int | None = None
    ) -> CheckersState:
        state = await self.current(request, game_id)
        check_on_turn(request, state, revision)
        return state

    async def seated(
        self, request: Request, game_id: int | None, revision: int | None = None
    ) -> tuple[CheckersState, Seat]:
        """The game and the asker's seat, unless the game has moved on since that revision."""
        state = await self.current(request, game_id)
        seat = seat_of(request, state)
        check_fresh(state.row, revision)
        return state, seat

    async def hint(
        self, request: Request, game_id: int | None = None
    ) -> tuple[CheckersState, Move]:
        state = await self._take_hint(request, game_id)
        async with self._workers.searching.turn(request.user_id) as effort:
            return state, await self._search(state, Level.MASTER, effort * _HINT_EFFORT)

    @writes
    def undo(self, db: Connection, state: CheckersState, asker: Corner) -> CheckersState:
        """Take back a player's last move and every move since, if the table has not moved on."""
        row = store.get(db, state.row.id)
        check_fresh(row, state.row.revision)
        store.keep_moves(db, row.id, state.moves_before_last_of(asker))
        store.mark_helped(db, row.id, state.seat(asker).user_id or 0)
        self._change_settings(db, state.row, state.settings, was_under_way=state.is_under_way)
        return self.read(self._advance(db, row, state.settings.turn))

    @writes
    def hand_to_bot(
        self, db: Connection, request: Request, game_id: int, corner: Corner
    ) -> CheckersState:
        """Let a moderator give someone's seat to the bot. It is nobody's loss or win."""
        state = self._running(db, request, game_id)
        if not request.is_moderator:
            raise Refusal("Only a moderator can hand someone's seat to me.")
        seat = state.seat(corner)
        _check_still_playing(state, seat)
        if seat not in state.people:
            raise Refusal("I am playing that seat already.")
        if not state.outlasts_a_leaver:
            raise Refusal("Nobody else would be left. `/stop` ends the game.")
        self._take_over(db, state, seat._replace(unrated=Unrated.REPLACED))
        return self.read(store.get(db, game_id))

    def check_may_stop(self, request: Request, state: CheckersState) -> None:
        super().check_may_stop(request, state)
        if seat := state.seat_of(request.user_id):
            _check_still_playing(state, seat)

    def withdraw(self, db: Connection, state: CheckersState, user_id: int) -> None:
        if (seat := state.seat_of(user_id)) and not state.has_finished(seat):
            super().withdraw(db, state, user_id)

    @writes
    def _take_hint(self, db: Connection, request: Request, game_id: int | None) -> CheckersState:
        state = self._running(db, request, game_id)
        check_on_turn(request, state)
        if not state.allows_hints:
            raise Refusal("Hints are off in this game. Start one with `hints:True` for them.")
        store.mark_helped(db, state.row.id, request.user_id)
        return state

    async def _choose(self, state: CheckersState, fallback: bool) -> BotMove:
        if fallback:
            return BotMove(str(greedy(state.game.position, Random())), is_below_level=True)
        level = state.settings.level
        if not state.has_slow_bot:
            choice = await self._workers.moving.run(choose_move, state.game, level)
            return BotMove(str(choice.move))
        async with self._workers.searching.turn(state.row.started_by) as effort:
            move = await self._search(state, level, effort)
        return BotMove(str(move), is_below_level=effort < 1 and level is not Level.CLASSIC)

    async def _search(self, state: CheckersState, level: Level, effort: float) -> Move:
        stop, pool = StopSignal(), self._workers.searching
        try:
            return (await pool.run(choose_move, state.game, level, stop=stop, effort=effort)).move
        finally:
            stop.set()  # cancelling the wait would not by itself stop the thread

    def _play(
        self, db: Connection, state: CheckersState, text: str, user_id: int | None
    ) -> CheckersState:
        game = state.game.play(read_taps(state.game, text) or read_path(text))
        store.add_move(db, state.row, user_id, write_path(game.turns[-1].path))
        if game.outcome:
            ending = Ending.STALLED if game.outcome.stalled else Ending.WON
            ranks = _leavers_last(state.row.seats, game.outcome.ranks)
            row = self._finish(db, state, ending, ranks)
        else:
            row = self._advance(db, state.row, state.settings.turn)
        return CheckersState(row, state.settings, game)

    def _forfeit(self, db: Connection, state: CheckersState, seat: Seat, ending: Ending) -> None:
        """Rank a leaver last of those still playing. If others play on, the bot takes the seat."""
        if state.outlasts_a_leaver:
            unrated = seat.unrated if state.is_under_way else Unrated.LEFT_EARLY
            self._take_over(db, state, seat._replace(unrated=unrated))
        elif state.is_under_way:
            ranks = _leavers_last(_with_leaver(state, seat), rank(state.game.position))
            self._finish(db, state, ending, ranks)
        else:
            self.end(db, state.row, Ending.CALLED_OFF)

    def _take_over(self, db: Connection, state: CheckersState, seat: Seat) -> None:
        row, level = state.row, state.settings.level
        seats = _with_leaver(state, seat._replace(level=level))
        store.put_seats(db, row.id, seats)
        if seat.counts:  # the loss counts now, whatever becomes of the game
            so_far = tuple(other._replace(rank=other.rank or 1) for other in seats)
            self._score(db, replace(row, seats=so_far), [seat])
        if seat.number == state.game.position.turn:
            self._advance(db, row, state.settings.turn)

    def _count_results(self, db: Connection, row: GameRow) -> None:
        if len(row.seats) > 1:
            super()._count_results(db, row)
        elif row.seats[0].rank:
            crossed = row.ending is Ending.WON
            sets_record = crossed and not row.was_helped and self.read(row).has_record
            add_solitaire(db, row.started_by, crossed, len(row.moves) if sets_record else None)

    def _tallies(self, row: GameRow) -> list[str]:
        levels = [seat.level for seat in row.seats if seat.level and len(row.seats) == 2]
        return [row.kind, *map(level_tally, levels)]

    def _anchors(self, row: GameRow) -> Mapping[str, int]:
        rules = CheckersSettings.model_validate_json(row.settings).rules
        return {str(level): rating for level, rating in anchors(rules).items()}


def level_tally(level: str) -> str:
    return f"{CheckersService.kind}:{level}"


def _check_still_playing(state: CheckersState, seat: Seat) -> None:
    if state.has_finished(seat):
        raise Refusal("That seat has finished and keeps its place. The others are playing on.")


def _with_leaver(state: CheckersState, leaver: Seat) -> list[Seat]:
    seats = state.row.seats
    last = sum(seat.rank is None for seat in seats)
    return [leaver._replace(rank=last) if seat.number == leaver.number else seat for seat in seats]


def _leavers_last(seats: Sequence[Seat], ranks: Mapping[Corner, int]) -> dict[Corner, int]:
    """Keep the place of each seat that was ranked on leaving, and close up the rest."""
    stayed = [ranks[seat.number] for seat in seats if seat.rank is None]
    return {
        seat.number: seat.rank or 1 + sum(other < ranks[seat.number] for other in stayed)
        for seat in seats
    }
