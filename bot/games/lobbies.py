"""Finding people to play with: an invitation to one of them, or a lobby that anyone may join."""

from dataclasses import dataclass, replace
from datetime import timedelta
from sqlite3 import Connection

from pydantic import BaseModel, Field

from bot.core import names
from bot.core.request import Person, Request
from bot.core.server_settings import NotInServer
from bot.core.service import Resources, writes
from bot.features.bulls.duel import Duels
from bot.features.checkers.service import Tables
from bot.games import store as games
from bot.games.options import DuelPlan, Plan, TablePlan
from bot.games.rows import Ending, Kind, Record, Seat, Showing, Slot, Timer
from bot.games.service import Sessions, Stale, State, check_free
from engine.errors import Refusal

OPEN_FOR = timedelta(hours=1)


class Settings(BaseModel, frozen=True):
    plan: Plan = Field(discriminator="game")


@dataclass(frozen=True)
class Gathering(State):
    plan: Plan

    @property
    def user_ids(self) -> list[int]:
        """The host's first."""
        return [seat.user_id for seat in self.record.seats if seat.user_id]

    @property
    def awaited(self) -> Seat | None:
        is_open_invitation = self.record.kind is Kind.INVITATION and not self.record.ending
        return self.record.seats[-1] if is_open_invitation else None


class Gatherings(Sessions[Gathering]):
    def __init__(self, resources: Resources, tables: Tables, duels: Duels) -> None:
        super().__init__(resources)
        self._tables = tables
        self._duels = duels

    def read(self, record: Record) -> Gathering:
        return Gathering(record, Settings.model_validate_json(record.settings).plan)

    def _open(self, db: Connection, request: Request, plan: Plan, *guests: int) -> Gathering:
        seats = [Seat(*seat) for seat in enumerate((request.user_id, *guests), start=1)]
        timer = self._timer()._replace(notify_at=self._clock() if guests else None)
        return self._create(db, request, Settings(plan=plan), timer, seats)

    def _begin(self, db: Connection, request: Request, gathering: Gathering) -> State:
        """Put the game in the gathering's place, and hand it the gathering's message."""
        record, plan, people = gathering.record, gathering.plan, gathering.user_ids
        games.delete(db, record.id)
        names.remember(db, request.guild_id, request.names)
        as_host = replace(request, user_id=people[0], name=record.names.get(people[0], ""))
        if isinstance(plan, DuelPlan):
            state: State = self._duels.seat(db, as_host, plan, people)
        else:
            state = self._tables.seat(db, as_host, plan, people)
        if record.showing:
            out_of_date = Showing(record.showing.message_id, revision=-1)
            games.show(db, state.record.id, out_of_date, record.may_post)
        games.set_notification(db, state.record.id, record.notification_id)
        return replace(state, record=games.get(db, state.record.id))

    def _still_open(self, db: Connection, request: Request, game_id: int) -> Gathering:
        try:
            return self._running(db, request, game_id)
        except Stale:
            raise Stale(game_id, f"That {self.kind} is no longer open.") from None

    def _timer(self) -> Timer:
        return Timer(self._clock() + OPEN_FOR)


class Invitations(Gatherings):
    """An invitation takes up no slot, so it binds nobody until it is accepted."""

    kind = Kind.INVITATION

    @writes
    def send(self, db: Connection, request: Request, plan: Plan, guest: Person) -> Gathering:
        if guest.user_id == request.user_id:
            raise Refusal("You can't challenge yourself. Leave out `opponent` to play me.")
        if request.server_id is None:
            raise NotInServer(
                "I can only host a game between people in a server that I am a member of. "
                "Here, leave out `opponent` to play me."
            )
        check_free(db, request, Slot.BULLS if plan.game == "duel" else Slot.CHECKERS)
        if (self.kind, request.channel_id) in games.opened_by(db, request.user_id):
            raise Refusal(
                "You already have an invitation open here. Its Decline button withdraws it."
            )
        names.remember(db, request.guild_id, {guest.user_id: guest.name})
        return self._open(db, request, plan, guest.user_id)

    @writes
    def accept(self, db: Connection, request: Request, game_id: int) -> State:
        invitation = self._still_open(db, request, game_id)
        _check_invited(request, invitation)
        return self._begin(db, request, invitation)

    @writes
    def decline(self, db: Connection, request: Request, game_id: int) -> Gathering:
        """For the host, this withdraws it."""
        invitation = self._still_open(db, request, game_id)
        if request.user_id == invitation.record.started_by:
            return self.read(self._end(db, invitation, Ending.STOPPED))
        _check_invited(request, invitation)
        return self.read(self._end(db, invitation, Ending.DECLINED))


class Lobbies(Gatherings):
    kind = Kind.LOBBY

    @writes
    def open(self, db: Connection, request: Request, plan: TablePlan) -> Gathering:
        return self._open(db, request, plan)

    @writes
    def join(self, db: Connection, request: Request, game_id: int) -> Gathering:
        lobby = self._still_open(db, request, game_id)
        seats = lobby.record.seats
        assert isinstance(lobby.plan, TablePlan)
        if lobby.seat_of(request.user_id):
            raise Refusal("You have a seat already.")
        if len(seats) == lobby.plan.players:
            raise Refusal("Every seat is taken.")
        names.remember(db, request.guild_id, request.names)
        games.put_seats(db, game_id, [Seat(seats[-1].number + 1, request.user_id)])
        return self.read(games.advance(db, game_id, self._clock(), self._timer()))

    @writes
    def leave(self, db: Connection, request: Request, game_id: int) -> Gathering:
        lobby = self._still_open(db, request, game_id)
        if not lobby.seat_of(request.user_id):
            raise Refusal("You have no seat to leave.")
        self.withdraw(db, lobby, request.user_id)
        return self.read(games.get(db, game_id))

    @writes
    def start(self, db: Connection, request: Request, game_id: int) -> State:
        lobby = self._still_open(db, request, game_id)
        if request.user_id != (host := lobby.user_ids[0]):
            raise Refusal(f"It is for {lobby.record.name(host)} to start this game.")
        return self._begin(db, request, lobby)

    def withdraw(self, db: Connection, state: Gathering, user_id: int) -> None:
        """If the host leaves, whoever came next is the host."""
        seat = state.seat_of(user_id)
        assert seat is not None
        games.remove_seat(db, state.record.id, seat.number)
        if len(state.record.seats) == 1:
            self._end(db, state, Ending.STOPPED)
        else:
            host = next(other for other in state.user_ids if other != user_id)
            games.hand_over(db, state.record.id, host)
            games.advance(db, state.record.id, self._clock(), self._timer())


def _check_invited(request: Request, invitation: Gathering) -> None:
    if request.user_id != (guest := invitation.user_ids[-1]):
        raise Refusal(f"That invitation is for {invitation.record.name(guest)}.")
