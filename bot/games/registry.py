"""Every kind of game, for the code that treats them all alike."""

from datetime import timedelta
from sqlite3 import Connection
from typing import Any

from bot.core.request import Person, Request
from bot.core.service import Resources, Service, reads, writes
from bot.features.bulls.duel import DuelService
from bot.features.bulls.shared import SharedGameService
from bot.features.checkers.service import CheckersService
from bot.games import store as games
from bot.games.lobbies import Invitations, Lobbies
from bot.games.matches import MatchService, seat_of
from bot.games.messages import GameMessages
from bot.games.options import CheckersOptions, DuelOptions, MatchOptions
from bot.games.rows import GameRow, Kind, Slot
from bot.games.service import NOTHING_RUNNING, GameService, GameState, still_running
from engine.bulls.codes import Variant
from engine.bulls.rules import check_playable
from engine.checkers.levels import Level
from engine.errors import Refusal

STILL_PLAYING = timedelta(minutes=10)
"""For this long after a guess in a DM, plain text is another guess."""


class GameRegistry(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self.puzzles = SharedGameService(resources)
        self.duels = DuelService(resources)
        self.tables = CheckersService(resources)
        self.invitations = Invitations(resources, self.tables, self.duels)
        self.lobbies = Lobbies(resources, self.tables, self.duels)
        self.messages = GameMessages(resources)
        kinds = (self.puzzles, self.duels, self.tables, self.invitations, self.lobbies)
        self._by_kind: dict[Kind, GameService[Any]] = {
            sessions.kind: sessions for sessions in kinds
        }

    def service_of(self, row: GameRow) -> GameService[GameState]:
        return self._by_kind[row.kind]

    def read(self, row: GameRow) -> GameState:
        return self.service_of(row).read(row)

    async def propose(
        self, request: Request, options: MatchOptions, opponent: Person | None = None
    ) -> GameState:
        """Start a game against the bot, or whatever comes before a game with people."""
        if isinstance(options, DuelOptions):
            check_playable(options.variant)
        elif options.players != 2 and opponent:
            raise Refusal("`opponent` is for two players. For more, friends join with a button.")
        elif options.players > 2 and options.level is Level.CLASSIC:
            raise Refusal("The classic opponent only plays two-player games.")

        if opponent:
            return await self.invitations.send(request, options, opponent)
        if isinstance(options, DuelOptions):
            return await self.duels.start(request, options)
        if options.players > 2 and request.server_id:
            return await self.lobbies.open(request, options)
        return await self.tables.start(request, options)

    async def rematch(self, request: Request, game_id: int) -> tuple[MatchOptions, Person | None]:
        """What to propose, and to whom, to play a finished game again."""
        state = await self.get(game_id)
        sessions = self.service_of(state.row)
        assert isinstance(sessions, MatchService)
        options, seats = sessions.options_of(state), state.row.seats
        if len(seats) != 2 or not state.is_between_people:
            return options, None
        mine = seat_of(request, state)
        [rival] = (seat.user_id for seat in seats if seat != mine)
        if not rival:
            raise Refusal("Your opponent is no longer here to ask.")
        if isinstance(options, CheckersOptions):  # whoever went second goes first
            options = options.model_copy(update={"first": options.first != (mine == seats[0])})
        return options, Person(rival)

    async def variant_to_guess(self, request: Request, game_id: int) -> Variant:
        """What a guess must look like, if this person may make one now."""
        row = await self.occupant(request, Slot.BULLS)
        if row and row.kind is Kind.DUEL and row.id == game_id:
            return (await self.duels.on_turn(request, game_id)).settings.variant
        return (await self.puzzles.current(request, game_id)).settings.variant

    @writes
    def guess(
        self, db: Connection, request: Request, code: str, game_id: int | None = None
    ) -> GameState:
        """Send a guess to the channel's duel if it has one, and otherwise to its shared game."""
        latest = games.latest(db, request.channel_id, Slot.BULLS)
        if latest and latest.kind is Kind.DUEL and not latest.ending:
            return self.duels.guess(db, request, code, game_id or latest.id)
        puzzle = self.puzzles.to_guess_in(db, request, code, latest, game_id)
        return self.puzzles.guess(db, request, code, puzzle)

    @writes
    def take_back(
        self, db: Connection, request: Request, game_id: int, code: str
    ) -> GameState | None:
        """Remove what was taken for a guess in a DM, if its game is still running."""
        row = games.find(db, game_id)
        if row is None or row.ending:
            return None
        for move in row.moves:
            if (move.user_id, move.text) == (request.user_id, code):
                if row.kind is Kind.DUEL:
                    return self.read(self.duels.take_back(db, self.duels.read(row), move))
                return self.read(self.puzzles.take_back(db, self.puzzles.read(row), move))
        return None

    async def awaiting_guess(self, request: Request) -> GameRow | None:
        """The game that plain text in this DM is a guess in, if there is one."""
        row = await self.occupant(request, Slot.BULLS)
        return row if row and self._clock() - row.active_at <= STILL_PLAYING else None

    @reads
    def occupant(self, db: Connection, request: Request, slot: Slot) -> GameRow | None:
        return games.running(db, request.channel_id, slot)

    async def running(self, request: Request, slot: Slot) -> GameState:
        if row := await self.occupant(request, slot):
            return self.read(row)
        raise Refusal(NOTHING_RUNNING[slot])

    @reads
    def get(self, db: Connection, game_id: int) -> GameState:
        return self.read(games.get(db, game_id))

    @reads
    def last_played(self, db: Connection, request: Request, slot: Slot) -> GameState:
        if row := games.last_played(db, request.channel_id, slot):
            return self.read(row)
        raise Refusal("That is for a finished game, and none has finished here yet.")

    @reads
    def latest(self, db: Connection, state: GameState) -> GameState:
        """The same game as it stands now, read again only if it has changed."""
        row = games.get(db, state.row.id)
        return state if row == state.row else self.read(row)

    async def stoppable(self, request: Request, slot: Slot) -> GameState:
        state = await self.running(request, slot)
        self.service_of(state.row).check_may_stop(request, state)
        return state

    @writes
    def stop(
        self, db: Connection, request: Request, game_id: int, *, resigning: bool = False
    ) -> GameState:
        """Resign, for someone who is seated at a match. For anyone else, end the game."""
        row = still_running(db, game_id)
        sessions, state = self.service_of(row), self.read(row)
        if resigning:  # or a moderator's second press would stop the game for everyone
            seat_of(request, state)
        sessions.check_may_stop(request, state)
        sessions.stop(db, state, request.user_id)
        return self.read(games.get(db, game_id))

    def withdraw(self, db: Connection, user_id: int) -> list[GameRow]:
        """Take someone out of every game that they have a seat in, and return those games."""
        states = list(map(self.read, games.running_of(db, user_id)))
        for state in states:
            if state.seat_of(user_id):
                self.service_of(state.row).withdraw(db, state, user_id)
        return [state.row for state in states]
