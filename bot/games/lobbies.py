"""Invitations and lobbies, which gather the players for a game.

Each is stored as a game of its own kind, and is then converted into the real game. The id stays the
same, so one lock orders every edit to its message.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from sqlite3 import Connection
from typing import Any

from bot.core import bans, servers
from bot.core.markup import countdown
from bot.core.request import Person, Request
from bot.core.servers import NotInServer
from bot.core.service import reads, writes
from bot.games import store
from bot.games.options import GameOptions
from bot.games.service import GameService, LeaveReason, SlotOccupied, StaleAction
from bot.games.state import Ending, GameRow, GameState, NewGame, Seat, Timer
from engine.errors import Refusal

_ANYONE_MAY_START_AFTER = timedelta(minutes=2)
"""Once nobody has joined a lobby for this long, anyone in it may start it."""


@dataclass(frozen=True)
class Proposal(GameState):
    """A game that is waiting for its players."""

    options: GameOptions
    always_notifies = True

    @property
    def user_ids(self) -> list[int]:
        """Those who have a seat, the host first."""
        return [seat.user_id for seat in self.row.seats if seat.user_id]

    @property
    def seat_to_move(self) -> Seat | None:
        is_pending = self.row.kind == InvitationService.kind and not self.row.ending
        return self.row.seats[-1] if is_pending and not self.options.open else None


class ProposalService(GameService[Proposal]):
    def read(self, row: GameRow) -> Proposal:
        return Proposal(row, GameOptions.load(row.settings))

    def export(self, settings: dict[str, Any], seat: int | None) -> dict[str, Any]:
        return {"settings": settings}

    async def _prepared_options(self, request: Request, game_id: int) -> GameOptions:
        options = (await self.current(request, game_id)).options
        return await self.service_for(options.game).prepare(options)

    def _begin(
        self,
        db: Connection,
        request: Request,
        row: GameRow,
        options: GameOptions,
        people: Sequence[int],
    ) -> GameState:
        service = self.service_for(options.game)
        servers.load_settings(db, request.server_id).check_allows_games(request)
        opening, now = service.set_up(db, request, options, people), self._clock.now()
        if row.slot is None or opening.is_personal:
            self._check_room(db, replace(request, user_id=row.started_by), service.slot, opening)
        servers.remember_user(db, request)
        return service.read(
            store.convert(db, row.id, service.kind, service.slot.name, opening, now)
        )

    def _running(self, db: Connection, request: Request, game_id: int | None = None) -> Proposal:
        assert game_id is not None
        row = store.find(db, game_id)
        if row and not row.ending and row.kind == self.kind:
            return self.read(row)
        if row and not row.ending and any(seat.user_id == request.user_id for seat in row.seats):
            raise StaleAction("You're in, and the game has started.", game_id)
        raise StaleAction("That has expired or was already answered.", game_id)

    def _timer(self, options: GameOptions) -> Timer:
        return Timer(self._clock.now() + self.service_for(options.game).lobby_timeout)


class InvitationService(ProposalService):
    """An invitation occupies no slot, so it blocks no other game until it is accepted."""

    kind = "invitation"

    @writes
    def send(
        self, db: Connection, request: Request, options: GameOptions, guest: Person | None
    ) -> Proposal:
        """Invite a guest, or anyone if `guest` is None."""
        if guest and guest.user_id == request.user_id:
            raise Refusal("You can't challenge yourself. Leave out `opponent` to play me.")
        if request.server_id is None:
            raise NotInServer(
                "Games between people only work in a server that I'm in. To play me here, leave "
                "out `opponent` and `open`."
            )
        if guest and bans.is_banned(db, request.server_id, guest.user_id):
            raise Refusal("They can't play in this server.")
        self.check_free(db, request.channel_id, self.service_for(options.game).slot)
        if (self.kind, request.channel_id) in store.opened_by(db, request.user_id):
            raise Refusal(
                "You already have an open invitation here. Tap Decline on it to withdraw it."
            )
        seats, timer = [Seat(1, request.user_id)], self._timer(options)
        if guest:
            servers.remember_names(db, request.guild_id, {guest.user_id: guest.name})
            seats.append(Seat(2, guest.user_id))
            timer = timer._replace(notify_at=self._clock.now())
        return self._create(db, request, NewGame(options, timer, seats), slot=None)

    @reads
    def sent_by(self, db: Connection, host: Person, request: Request, game: str) -> int | None:
        """Return the id of an open invitation from the host to the requester, if there is one."""
        for row in store.running_in(db, "channel", request.channel_id):
            is_theirs = [seat.user_id for seat in row.seats] == [host.user_id, request.user_id]
            if is_theirs and row.kind == self.kind and self.read(row).options.game == game:
                return row.id
        return None

    async def accept(self, request: Request, game_id: int) -> GameState:
        return await self._accept(request, game_id, await self._prepared_options(request, game_id))

    @writes
    def decline(self, db: Connection, request: Request, game_id: int) -> Proposal:
        """Decline an invitation, or withdraw one's own."""
        invitation = self._running(db, request, game_id)
        if request.user_id == invitation.row.started_by:
            return self.read(self.end(db, invitation.row, Ending.STOPPED))
        if invitation.options.open:
            raise Refusal("This challenge is open to anyone, so only its sender can withdraw it.")
        _check_invited(request, invitation)
        return self.read(self.end(db, invitation.row, Ending.DECLINED))

    @writes
    def _accept(
        self, db: Connection, request: Request, game_id: int, options: GameOptions
    ) -> GameState:
        invitation = self._running(db, request, game_id)
        host = invitation.row.started_by
        if not options.open:
            _check_invited(request, invitation)
        elif request.user_id == host:
            raise Refusal("That's your own challenge. Tap Decline to withdraw it.")
        return self._begin(db, request, invitation.row, options, [host, request.user_id])


class LobbyService(ProposalService):
    """A lobby, for a table or a race, occupies the slot of the game that it will become."""

    kind = "lobby"

    def occupied(self, row: GameRow) -> SlotOccupied:
        return SlotOccupied("A game here is waiting for players: {link}.", link=row.link)

    @writes
    def open(self, db: Connection, request: Request, options: GameOptions) -> Proposal:
        opening = NewGame(options, self._timer(options), [Seat(1, request.user_id)])
        return self._create(db, request, opening, self.service_for(options.game).slot)

    @writes
    def join(self, db: Connection, request: Request, game_id: int) -> Proposal:
        lobby = self._running(db, request, game_id)
        take_next_seat(db, request, lobby, lobby.options.seats)
        return self.read(store.advance(db, game_id, self._clock.now(), self._timer(lobby.options)))

    @writes
    def give_up_seat(self, db: Connection, request: Request, game_id: int) -> Proposal:
        lobby = self._running(db, request, game_id)
        if not lobby.seat_of(request.user_id):
            raise Refusal("You haven't joined.")
        self.leave(db, lobby, request.user_id, LeaveReason.RESIGNED)
        return self.read(store.get(db, game_id))

    async def start(self, request: Request, game_id: int) -> GameState:
        return await self._start(request, game_id, await self._prepared_options(request, game_id))

    def leave(self, db: Connection, state: Proposal, user_id: int, reason: LeaveReason) -> None:
        """Free someone's seat. If the host leaves, whoever came next is the host."""
        if (seat := state.seat_of(user_id)) is None:
            return
        store.remove_seat(db, state.row.id, seat.number)
        if others := [other for other in state.user_ids if other != user_id]:
            store.hand_over(db, state.row.id, others[0])
            store.advance(db, state.row.id, self._clock.now(), self._timer(state.options))
        else:
            self.end(db, state.row, Ending.STOPPED)

    @writes
    def _start(
        self, db: Connection, request: Request, game_id: int, options: GameOptions
    ) -> GameState:
        lobby = self._running(db, request, game_id)
        self._check_may_begin(request, lobby)
        return self._begin(db, request, lobby.row, options, lobby.user_ids)

    def _check_may_begin(self, request: Request, lobby: Proposal) -> None:
        host, is_full = lobby.user_ids[0], len(lobby.user_ids) == lobby.options.seats
        if request.user_id == host or request.is_moderator:
            return
        if not lobby.seat_of(request.user_id):
            raise Refusal("Only {host} can start this game.", host=lobby.row.name(host))
        free_at = lobby.row.active_at + _ANYONE_MAY_START_AFTER
        if not is_full and self._clock.now() < free_at:
            raise Refusal(
                "Only {host} can start it now. If nobody else joins, you can start it "
                "{in_a_while}.",
                host=lobby.row.name(host),
                in_a_while=countdown(free_at),
            )


def take_next_seat(db: Connection, request: Request, state: GameState, most: int) -> None:
    seats = state.row.seats
    if state.seat_of(request.user_id):
        raise Refusal("You've already joined.")
    if len(seats) == most:
        raise Refusal("There are no places left.")
    servers.remember_user(db, request)
    number = 1 + max((seat.number for seat in seats), default=0)
    store.put_seats(db, state.row.id, [Seat(number, request.user_id)])


def _check_invited(request: Request, invitation: Proposal) -> None:
    if request.user_id != (guest := invitation.user_ids[-1]):
        raise Refusal("That invitation is for {guest}.", guest=invitation.row.name(guest))
