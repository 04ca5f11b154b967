"""The refusals that every kind of game shares."""

from sqlite3 import Connection

from bot.core.markup import countdown, person
from bot.core.request import Request
from bot.core.server_settings import ServerSettings
from bot.games import store
from bot.games.rows import GameRow, Seat
from bot.games.state import GameState
from engine.errors import N_, Refusal

MOST_OPEN_GAMES = 25


class Stale(Refusal):
    """Refuses a button that was drawn before its game moved on."""

    def __init__(self, message: str, game_id: int, /, **values: object) -> None:
        super().__init__(message, **values)
        self.game_id = game_id


class Occupied(Refusal):
    """Refuses a game because another has its slot."""


class Unfinished(Refusal):
    """Refuses a game of someone's own, because they have one to go back to."""

    def __init__(self, row: GameRow) -> None:
        super().__init__(
            N_("You have a game against me here already: {link}. Finish it or resign first."),
            link=row.link,
        )
        self.game_id = row.id


def still_running(db: Connection, game_id: int) -> GameRow:
    row = store.find(db, game_id)
    if row is None or row.ending:
        raise Stale("That game is over.", game_id)
    return row


def seat_of(request: Request, state: GameState) -> Seat:
    if seat := state.seat_of(request.user_id):
        return seat
    if state.row.is_personal:
        raise Refusal(
            "You aren't playing in this game. {command} starts one of your own.",
            command=f"`/{state.row.slot} play`",
        )
    raise Refusal("You aren't playing in this game. You can start your own in a thread or a DM.")


def check_seated_or_moderator(request: Request, state: GameState) -> None:
    """Refuse a passer-by who wants to end a game, or a friend could save a lost one."""
    if state.row.is_personal and not request.is_moderator:
        seat_of(request, state)
    if not (state.seat_of(request.user_id) or request.is_moderator):
        raise Refusal(
            "Only its players or a moderator can end the game that is running here. "
            "If nobody plays on, it times out {in_a_while}.",
            in_a_while=countdown(state.row.timer.deadline),
        )


def check_fresh(row: GameRow, revision: int | None) -> None:
    if revision not in (None, row.revision):
        raise Stale(
            "The game has moved on since that message. {command} has the latest.",
            row.id,
            command=f"`/{row.slot} show`",
        )


def check_on_turn(request: Request, state: GameState, revision: int | None = None) -> None:
    seat = seat_of(request, state)
    check_fresh(state.row, revision)
    if state.awaited != seat:
        raise Refusal("It isn't your turn yet.")


def check_may_start(db: Connection, request: Request, server: ServerSettings) -> None:
    server.check_allows_games(request)
    if len(store.opened_by(db, request.user_id)) >= MOST_OPEN_GAMES:
        raise Refusal.counted(
            "{name} has {count} game open, which is the most that one person can start. "
            "Finish or `/stop` one first.",
            "{name} has {count} games open, which is the most that one person can start. "
            "Finish or `/stop` one first.",
            MOST_OPEN_GAMES,
            name=person(request.user_id, request.name),
        )
