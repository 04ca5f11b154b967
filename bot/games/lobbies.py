"""Finding people to play with: an invitation to one of them, or a lobby that anyone may join."""

from dataclasses import dataclass, replace
from datetime import timedelta
from sqlite3 import Connection

from pydantic import BaseModel, Field

from bot.core import names
from bot.core.request import Person, Request
from bot.core.server_settings import NotInServer
from bot.core.service import Resources, writes
from bot.features.bulls.duel import DuelService
from bot.features.checkers.service import CheckersService
from bot.games import store as games
from bot.games.options import CheckersOptions, DuelOptions, MatchOptions
from bot.games.rows import Ending, GameMessage, GameRow, Kind, Seat, Slot, Timer
from bot.games.service import GameService, GameState, Stale, check_free
from engine.errors import Refusal

OPEN_FOR = timedelta(hours=1)


class LobbySettings(BaseModel, frozen=True):
    options: MatchOptions = Field(discriminator="game")


@dataclass(frozen=True)
class Lobby(GameState):
    options: MatchOptions

    @property
    def user_ids(self) -> list[int]:
        """The host's first."""
        return [seat.user_id for seat in self.row.seats if seat.user_id]

    @property
    def awaited(self) -> Seat | None:
        is_open_invitation = self.row.kind is Kind.INVITATION and not self.row.ending
        return self.row.seats[-1] if is_open_invitation else None


class Gatherings(GameService[Lobby]):
    def __init__(self, resources: Resources, tables: CheckersService, duels: DuelService) -> None:
        super().__init__(resources)
        self._checkers = tables
        self._duels = duels

    def read(self, row: GameRow) -> Lobby:
        return Lobby(row, LobbySettings.model_validate_json(row.settings).options)

    def _open(self, db: Connection, request: Request, options: MatchOptions, *guests: int) -> Lobby:
        seats = [Seat(*seat) for seat in enumerate((request.user_id, *guests), start=1)]
        timer = self._timer()._replace(notify_at=self._clock() if guests else None)
        return self._create(db, request, LobbySettings(options=options), timer, seats)

    def _begin(self, db: Connection, request: Request, lobby_: Lobby) -> GameState:
        """Put the game in the gathering's place, and hand it the gathering's message."""
        row, options, people = lobby_.row, lobby_.options, lobby_.user_ids
        games.delete(db, row.id)
        names.remember(db, request.guild_id, request.names)
        as_host = replace(request, user_id=people[0], name=row.names.get(people[0], ""))
        if isinstance(options, DuelOptions):
            state: GameState = self._duels.seat(db, as_host, options, people)
        else:
            state = self._checkers.seat(db, as_host, options, people)
        if row.message:
            out_of_date = GameMessage(row.message.message_id, revision=-1)
            games.show(db, state.row.id, out_of_date, row.may_post)
        games.set_notification(db, state.row.id, row.notification_id)
        return replace(state, row=games.get(db, state.row.id))

    def _still_open(self, db: Connection, request: Request, game_id: int) -> Lobby:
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
    def send(self, db: Connection, request: Request, options: MatchOptions, guest: Person) -> Lobby:
        if guest.user_id == request.user_id:
            raise Refusal("You can't challenge yourself. Leave out `opponent` to play me.")
        if request.server_id is None:
            raise NotInServer(
                "I can only host a game between people in a server that I am a member of. "
                "Here, leave out `opponent` to play me."
            )
        check_free(db, request, Slot.BULLS if options.game == "duel" else Slot.CHECKERS)
        if (self.kind, request.channel_id) in games.opened_by(db, request.user_id):
            raise Refusal(
                "You already have an invitation open here. Its Decline button withdraws it."
            )
        names.remember(db, request.guild_id, {guest.user_id: guest.name})
        return self._open(db, request, options, guest.user_id)

    @writes
    def accept(self, db: Connection, request: Request, game_id: int) -> GameState:
        invitation = self._still_open(db, request, game_id)
        _check_invited(request, invitation)
        return self._begin(db, request, invitation)

    @writes
    def decline(self, db: Connection, request: Request, game_id: int) -> Lobby:
        """For the host, this withdraws it."""
        invitation = self._still_open(db, request, game_id)
        if request.user_id == invitation.row.started_by:
            return self.read(self._end(db, invitation, Ending.STOPPED))
        _check_invited(request, invitation)
        return self.read(self._end(db, invitation, Ending.DECLINED))


class Lobbies(Gatherings):
    kind = Kind.LOBBY

    @writes
    def open(self, db: Connection, request: Request, options: CheckersOptions) -> Lobby:
        return self._open(db, request, options)

    @writes
    def join(self, db: Connection, request: Request, game_id: int) -> Lobby:
        lobby = self._still_open(db, request, game_id)
        seats = lobby.row.seats
        assert isinstance(lobby.options, CheckersOptions)
        if lobby.seat_of(request.user_id):
            raise Refusal("You have a seat already.")
        if len(seats) == lobby.options.players:
            raise Refusal("Every seat is taken.")
        names.remember(db, request.guild_id, request.names)
        games.put_seats(db, game_id, [Seat(seats[-1].number + 1, request.user_id)])
        return self.read(games.advance(db, game_id, self._clock(), self._timer()))

    @writes
    def leave(self, db: Connection, request: Request, game_id: int) -> Lobby:
        lobby = self._still_open(db, request, game_id)
        if not lobby.seat_of(request.user_id):
            raise Refusal("You have no seat to leave.")
        self.withdraw(db, lobby, request.user_id)
        return self.read(games.get(db, game_id))

    @writes
    def start(self, db: Connection, request: Request, game_id: int) -> GameState:
        lobby = self._still_open(db, request, game_id)
        if request.user_id != (host := lobby.user_ids[0]):
            raise Refusal(f"It is for {lobby.row.name(host)} to start this game.")
        return self._begin(db, request, lobby)

    def withdraw(self, db: Connection, state: Lobby, user_id: int) -> None:
        """If the host leaves, whoever came next is the host."""
        seat = state.seat_of(user_id)
        assert seat is not None
        games.remove_seat(db, state.row.id, seat.number)
        if len(state.row.seats) == 1:
            self._end(db, state, Ending.STOPPED)
        else:
            host = next(other for other in state.user_ids if other != user_id)
            games.hand_over(db, state.row.id, host)
            games.advance(db, state.row.id, self._clock(), self._timer())


def _check_invited(request: Request, invitation: Lobby) -> None:
    if request.user_id != (guest := invitation.user_ids[-1]):
        raise Refusal(f"That invitation is for {invitation.row.name(guest)}.")
