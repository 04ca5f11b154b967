"""Every kind of game, for the code that treats them all alike."""

from datetime import timedelta
from sqlite3 import Connection
from typing import Any

from bot.core.request import Person, Request
from bot.core.service import Resources, Service, reads, writes
from bot.features.bulls.duel import Duels
from bot.features.bulls.shared import Puzzles
from bot.features.checkers.service import Tables
from bot.games import store as games
from bot.games.lobbies import Invitations, Lobbies
from bot.games.matches import Matches, seat_of
from bot.games.messages import Showings
from bot.games.options import DuelPlan, Plan, TablePlan
from bot.games.rows import Kind, Record, Slot
from bot.games.service import NOTHING_RUNNING, Sessions, State, still_running
from engine.bulls.codes import Variant
from engine.bulls.rules import check_playable
from engine.checkers.levels import Level
from engine.errors import Refusal

STILL_PLAYING = timedelta(minutes=10)
"""For this long after a guess in a DM, plain text is another guess."""


class Hall(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self.puzzles = Puzzles(resources)
        self.duels = Duels(resources)
        self.tables = Tables(resources)
        self.invitations = Invitations(resources, self.tables, self.duels)
        self.lobbies = Lobbies(resources, self.tables, self.duels)
        self.showings = Showings(resources)
        kinds = (self.puzzles, self.duels, self.tables, self.invitations, self.lobbies)
        self._by_kind: dict[Kind, Sessions[Any]] = {sessions.kind: sessions for sessions in kinds}

    def sessions_of(self, record: Record) -> Sessions[State]:
        return self._by_kind[record.kind]

    def read(self, record: Record) -> State:
        return self.sessions_of(record).read(record)

    async def propose(self, request: Request, plan: Plan, opponent: Person | None = None) -> State:
        """Start a game against the bot, or whatever comes before a game with people."""
        if isinstance(plan, DuelPlan):
            check_playable(plan.variant)
        elif plan.players != 2 and opponent:
            raise Refusal("`opponent` is for two players. For more, friends join with a button.")
        elif plan.players > 2 and plan.level is Level.CLASSIC:
            raise Refusal("The classic opponent only plays two-player games.")

        if opponent:
            return await self.invitations.send(request, plan, opponent)
        if isinstance(plan, DuelPlan):
            return await self.duels.start(request, plan)
        if plan.players > 2 and request.server_id:
            return await self.lobbies.open(request, plan)
        return await self.tables.start(request, plan)

    async def rematch(self, request: Request, game_id: int) -> tuple[Plan, Person | None]:
        """What to propose, and to whom, to play a finished game again."""
        state = await self.get(game_id)
        sessions = self.sessions_of(state.record)
        assert isinstance(sessions, Matches)
        plan, seats = sessions.plan_again(state), state.record.seats
        if len(seats) != 2 or not state.is_between_people:
            return plan, None
        mine = seat_of(request, state)
        [rival] = (seat.user_id for seat in seats if seat != mine)
        if not rival:
            raise Refusal("Your opponent is no longer here to ask.")
        if isinstance(plan, TablePlan):  # whoever went second goes first
            plan = plan.model_copy(update={"first": plan.first != (mine == seats[0])})
        return plan, Person(rival)

    async def variant_to_guess(self, request: Request, game_id: int) -> Variant:
        """What a guess must look like, if this person may make one now."""
        record = await self.occupant(request, Slot.BULLS)
        if record and record.kind is Kind.DUEL and record.id == game_id:
            return (await self.duels.on_turn(request, game_id)).settings.variant
        return (await self.puzzles.current(request, game_id)).settings.variant

    @writes
    def guess(
        self, db: Connection, request: Request, code: str, game_id: int | None = None
    ) -> State:
        """Send a guess to the channel's duel if it has one, and otherwise to its shared game."""
        latest = games.latest(db, request.channel_id, Slot.BULLS)
        if latest and latest.kind is Kind.DUEL and not latest.ending:
            return self.duels.guess(db, request, code, game_id or latest.id)
        puzzle = self.puzzles.to_guess_in(db, request, code, latest, game_id)
        return self.puzzles.guess(db, request, code, puzzle)

    @writes
    def take_back(self, db: Connection, request: Request, game_id: int, code: str) -> State | None:
        """Remove what was taken for a guess in a DM, if its game is still running."""
        record = games.find(db, game_id)
        if record is None or record.ending:
            return None
        for move in record.moves:
            if (move.user_id, move.text) == (request.user_id, code):
                if record.kind is Kind.DUEL:
                    return self.read(self.duels.take_back(db, self.duels.read(record), move))
                return self.read(self.puzzles.take_back(db, self.puzzles.read(record), move))
        return None

    async def awaiting_guess(self, request: Request) -> Record | None:
        """The game that plain text in this DM is a guess in, if there is one."""
        record = await self.occupant(request, Slot.BULLS)
        return record if record and self._clock() - record.active_at <= STILL_PLAYING else None

    @reads
    def occupant(self, db: Connection, request: Request, slot: Slot) -> Record | None:
        return games.running(db, request.channel_id, slot)

    async def running(self, request: Request, slot: Slot) -> State:
        if record := await self.occupant(request, slot):
            return self.read(record)
        raise Refusal(NOTHING_RUNNING[slot])

    @reads
    def get(self, db: Connection, game_id: int) -> State:
        return self.read(games.get(db, game_id))

    @reads
    def last_played(self, db: Connection, request: Request, slot: Slot) -> State:
        if record := games.last_played(db, request.channel_id, slot):
            return self.read(record)
        raise Refusal("That is for a finished game, and none has finished here yet.")

    @reads
    def latest(self, db: Connection, state: State) -> State:
        """The same game as it stands now, read again only if it has changed."""
        record = games.get(db, state.record.id)
        return state if record == state.record else self.read(record)

    async def stoppable(self, request: Request, slot: Slot) -> State:
        state = await self.running(request, slot)
        self.sessions_of(state.record).check_may_stop(request, state)
        return state

    @writes
    def stop(
        self, db: Connection, request: Request, game_id: int, *, resigning: bool = False
    ) -> State:
        """Resign, for someone who is seated at a match. For anyone else, end the game."""
        record = still_running(db, game_id)
        sessions, state = self.sessions_of(record), self.read(record)
        if resigning:  # or a moderator's second press would stop the game for everyone
            seat_of(request, state)
        sessions.check_may_stop(request, state)
        sessions.stop(db, state, request.user_id)
        return self.read(games.get(db, game_id))

    def withdraw(self, db: Connection, user_id: int) -> list[Record]:
        """Take someone out of every game that they have a seat in, and return those games."""
        states = list(map(self.read, games.running_of(db, user_id)))
        for state in states:
            if state.seat_of(user_id):
                self.sessions_of(state.record).withdraw(db, state, user_id)
        return [state.record for state in states]
