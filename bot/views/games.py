"""The right view for a game of any kind."""

from bot.sessions.base import State
from bot.sessions.duels import Duel
from bot.sessions.gatherings import Gathering
from bot.sessions.puzzles import Puzzle
from bot.sessions.table import Table
from bot.store.records import Kind
from bot.views import cards, duel, gathering, puzzle, table
from bot.views.actions import Stop
from bot.views.cards import Card
from bot.views.controls import Pick


def card(state: State, pick: Pick | None = None, *, may_attach: bool) -> Card:
    match state:
        case Table():
            return table.board(state, pick, as_text=state.is_text or not may_attach)
        case Puzzle():
            return puzzle.history(state)
        case Duel():
            return duel.scoreboard(state)
        case Gathering() if state.record.kind is Kind.LOBBY:
            return gathering.lobby(state)
        case Gathering():
            return gathering.invitation(state)
    raise NotImplementedError(state.record.kind)


def remnant(state: State, revision: int) -> Card | None:
    """What a message that is out of date shrinks to. With nothing, it is deleted."""
    if isinstance(state, Puzzle):  # while it runs, only a guess makes a new revision
        return puzzle.remnant(state, guesses_shown=revision)
    if isinstance(state, Duel) and not state.has_begun:  # deleting it would void an open form
        return cards.notice("-# ⚔️ The duel goes on below.")
    return None


def confirm_stop(state: State, user_id: int) -> Card:
    if isinstance(state, Puzzle):
        question = "End this game and show the secret?"
    elif isinstance(state, Gathering):
        question = "Close this table?"
    elif state.seat_of(user_id):
        question = "Resign this game?"
    else:
        question = "End this game with no result?"
    return cards.confirmation(question, Stop(state.record.id, bool(state.seat_of(user_id))))
