"""Finding people to play with: an invitation to one of them, or a lobby that anyone may join."""

from dataclasses import dataclass, replace
from datetime import timedelta
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel

from bot.core import names
from bot.core.i18n import speaking
from bot.core.request import Person, Request
from bot.core.server_settings import NotInServer
from bot.core.service import writes
from bot.games import store
from bot.games.matches import MatchService
from bot.games.options import MatchOptions
from bot.games.rows import Ending, GameMessage, GameRow, Seat, Timer
from bot.games.service import GameService, Occupied, Slot, Stale
from bot.games.state import GameState
from engine.errors import Refusal

OPEN_FOR = timedelta(hours=1)


class ProposalSettings(BaseModel, frozen=True):
    plan: dict[str, Any]
    """The match's options."""


@dataclass(frozen=True)
class Proposal(GameState):
    """A match that is waiting for its players."""

    options: MatchOptions

    @property
    def user_ids(self) -> list[int]:
        """The host's first."""
        return [seat.user_id for seat in self.row.seats if seat.user_id]

    @property
    def is_news(self) -> bool:
        return True

    @property
    def awaited(self) -> Seat | None:
        is_pending = self.row.kind == InvitationService.kind and not self.row.ending
        return self.row.seats[-1] if is_pending and not self.options.open else None


class ProposalService(GameService[Proposal]):
    exported_settings = ("plan",)

    def read(self, row: GameRow) -> Proposal:
        plan = ProposalSettings.model_validate_json(row.settings).plan
        return Proposal(row, self.match(plan["game"]).options_type.model_validate(plan))

    def match(self, kind: str) -> MatchService[GameState, MatchOptions]:
        service = self._registry.kinds[kind]
        assert isinstance(service, MatchService)
        return service

    def _open(
        self,
        db: Connection,
        request: Request,
        options: MatchOptions,
        *guests: int,
        slot: Slot | None = None,
    ) -> Proposal:
        seats = [Seat(*seat) for seat in enumerate((request.user_id, *guests), start=1)]
        timer = self._timer()._replace(notify_at=self._clock() if guests else None)
        settings = ProposalSettings(plan=options.model_dump(mode="json"))
        return self._create(db, request, settings, timer, seats, slot)

    def _begin(self, db: Connection, request: Request, proposal: Proposal) -> GameState:
        """Put the game in the proposal's place, and hand it the proposal's messages."""
        row, options, people = proposal.row, proposal.options, proposal.user_ids
        store.delete(db, row.id)
        names.remember(db, request.guild_id, request.names)
        as_host = replace(request, user_id=people[0], name=row.names.get(people[0], ""))
        with speaking(row.language):
            state = self.match(options.game).seat(db, as_host, options, people)
        if row.message:
            out_of_date = GameMessage(row.message.message_id, revision=-1)
            store.show(db, state.row.id, out_of_date, row.may_post)
        store.set_notification(db, state.row.id, row.notification_id)
        return replace(state, row=store.get(db, state.row.id))

    def _still_open(self, db: Connection, request: Request, game_id: int) -> Proposal:
        try:
            return self._running(db, request, game_id)
        except Stale:
            raise Stale("That is no longer open.", game_id) from None

    def _timer(self) -> Timer:
        return Timer(self._clock() + OPEN_FOR)


class InvitationService(ProposalService):
    """An invitation takes up no slot, so it binds nobody until it is accepted."""

    kind = "invitation"

    @writes
    def send(
        self, db: Connection, request: Request, options: MatchOptions, guest: Person | None
    ) -> Proposal:
        """With no guest, it is for anyone."""
        if guest and guest.user_id == request.user_id:
            raise Refusal("You can't challenge yourself. Leave out `opponent` to play me.")
        if request.server_id is None:
            raise NotInServer(
                "I can only host a game between people in a server that I am a member of. "
                "Here, leave out `opponent` and `open` to play me."
            )
        self._registry.check_free(db, request, self.match(options.game).slot)
        if (self.kind, request.channel_id) in store.opened_by(db, request.user_id):
            raise Refusal(
                "You already have an invitation open here. Its Decline button withdraws it."
            )
        if guest is None:
            return self._open(db, request, options)
        names.remember(db, request.guild_id, {guest.user_id: guest.name})
        return self._open(db, request, options, guest.user_id)

    @writes
    def accept(self, db: Connection, request: Request, game_id: int) -> GameState:
        invitation = self._still_open(db, request, game_id)
        if not invitation.options.open:
            _check_invited(request, invitation)
        elif request.user_id == invitation.row.started_by:
            raise Refusal("That is your own challenge. Decline withdraws it.")
        else:
            store.put_seats(db, game_id, [Seat(2, request.user_id)])
            invitation = self.read(store.get(db, game_id))
        return self._begin(db, request, invitation)

    @writes
    def decline(self, db: Connection, request: Request, game_id: int) -> Proposal:
        """For the host, this withdraws it."""
        invitation = self._still_open(db, request, game_id)
        if request.user_id == invitation.row.started_by:
            return self.read(self.end(db, invitation.row, Ending.STOPPED))
        if invitation.options.open:
            raise Refusal("Anyone may accept this, so only its sender can withdraw it.")
        _check_invited(request, invitation)
        return self.read(self.end(db, invitation.row, Ending.DECLINED))


class LobbyService(ProposalService):
    """A lobby holds the slot of the match that it will become."""

    kind = "lobby"

    def occupied(self, row: GameRow) -> Occupied:
        return Occupied("A table here is waiting for players: {link}.", link=row.link)

    @writes
    def open(self, db: Connection, request: Request, options: MatchOptions) -> Proposal:
        return self._open(db, request, options, slot=self.match(options.game).slot)

    @writes
    def join(self, db: Connection, request: Request, game_id: int) -> Proposal:
        lobby = self._still_open(db, request, game_id)
        seats = lobby.row.seats
        if lobby.seat_of(request.user_id):
            raise Refusal("You have a seat already.")
        if len(seats) == lobby.options.seats:
            raise Refusal("Every seat is taken.")
        names.remember(db, request.guild_id, request.names)
        store.put_seats(db, game_id, [Seat(seats[-1].number + 1, request.user_id)])
        return self.read(store.advance(db, game_id, self._clock(), self._timer()))

    @writes
    def leave(self, db: Connection, request: Request, game_id: int) -> Proposal:
        lobby = self._still_open(db, request, game_id)
        if not lobby.seat_of(request.user_id):
            raise Refusal("You have no seat to leave.")
        self.withdraw(db, lobby, request.user_id)
        return self.read(store.get(db, game_id))

    @writes
    def start(self, db: Connection, request: Request, game_id: int) -> GameState:
        lobby = self._still_open(db, request, game_id)
        if request.user_id != (host := lobby.user_ids[0]):
            raise Refusal("It is for {host} to start this game.", host=lobby.row.name(host))
        return self._begin(db, request, lobby)

    def withdraw(self, db: Connection, state: Proposal, user_id: int) -> None:
        """If the host leaves, whoever came next is the host."""
        seat = state.seat_of(user_id)
        assert seat is not None
        store.remove_seat(db, state.row.id, seat.number)
        if len(state.row.seats) == 1:
            self.end(db, state.row, Ending.STOPPED)
        else:
            host = next(other for other in state.user_ids if other != user_id)
            store.hand_over(db, state.row.id, host)
            store.advance(db, state.row.id, self._clock(), self._timer())


def _check_invited(request: Request, invitation: Proposal) -> None:
    if request.user_id != (guest := invitation.user_ids[-1]):
        raise Refusal("That invitation is for {guest}.", guest=invitation.row.name(guest))
