"""The right view for a game of any kind."""

from bot.core.markup import mention
from bot.core.request import Request
from bot.features.bulls.duel import Duel
from bot.features.bulls.shared import SharedGame
from bot.features.bulls.views import duel
from bot.features.bulls.views import shared as puzzle
from bot.features.checkers.state import CheckersState
from bot.features.checkers.views import game as table
from bot.features.checkers.views.controls import Pick
from bot.features.lobby import views as lobby_
from bot.games.lobbies import Lobby
from bot.games.rows import Kind
from bot.games.service import GameState
from bot.ui import cards
from bot.ui.actions import Stop
from bot.ui.cards import Card, PlainText


def card(state: GameState, pick: Pick | None = None, *, may_attach: bool) -> Card:
    match state:
        case CheckersState():
            return table.board(state, pick, as_text=state.is_text or not may_attach)
        case SharedGame():
            return puzzle.history(state)
        case Duel():
            return duel.scoreboard(state)
        case Lobby() if state.row.kind is Kind.LOBBY:
            return lobby_.lobby(state)
        case Lobby():
            return lobby_.invitation(state)
    raise NotImplementedError(state.row.kind)


def collapsed(state: GameState, revision: int) -> Card:
    """What a message that is out of date shrinks to. Deleting it would orphan any reply."""
    if isinstance(state, SharedGame):
        return puzzle.collapsed(state, state.guesses_at(revision))
    return cards.notice(f"-# {'⚔️' if isinstance(state, Duel) else '⭐'} The game goes on below.")


def notification(state: GameState) -> PlainText:
    user_id = _awaited_user(state)
    if isinstance(state, Lobby):
        text = lobby_.invites(state, guest=mention(user_id))
    elif isinstance(state, Duel):
        text = f"⚔️ {mention(user_id)}, it's your turn in a duel of Bulls and Cows."
    else:
        text = f"⭐ {mention(user_id)}, it's your turn at Chinese checkers."
    return PlainText(text, [user_id])


def reminder(state: GameState) -> PlainText:
    user_id = _awaited_user(state)
    game = "in a duel" if isinstance(state, Duel) else "at Chinese checkers"
    text = f"⏰ {mention(user_id)}, a reminder that it's your turn {game}. Time is running out."
    return PlainText(text, [user_id])


def confirm_stop(state: GameState, request: Request) -> Card:
    is_seated = bool(state.seat_of(request.user_id))
    has_others = isinstance(state, CheckersState) and state.outlasts_a_leaver
    if isinstance(state, SharedGame):
        question = "End this game and show the secret?"
    elif isinstance(state, Lobby):
        question = "Close this table?"
    elif not is_seated:
        question = "End this game with no result?"
    elif state.is_under_way:
        question = "Resign this game?"
    elif has_others:
        question = "Leave this game? It has barely begun, so it won't count as a loss."
    else:
        question = "Call this game off? It has barely begun, so it counts for nothing."
    card = cards.confirmation(question, Stop(state.row.id, is_seated))
    if isinstance(state, CheckersState) and has_others and request.is_moderator:
        card += table.seats_to_hand_over(state, request.user_id)
    return card


def _awaited_user(state: GameState) -> int:
    assert state.awaited is not None
    return state.awaited.user_id or 0
