"""What stands under a game's board, besides the buttons that make a move."""

from discord import SelectOption

from bot.core.i18n import _
from bot.features.checkers.game.actions import AskHint, AskResign, AskUndo, PickLevel
from bot.features.checkers.game.state import CheckersState
from bot.features.checkers.lessons.actions import StartLesson
from bot.ui import cards
from bot.ui.cards import Button, Item, small
from bot.ui.games.match_text import LEVEL_CHOICES
from engine.checkers.levels import Level


def other_buttons(state: CheckersState) -> list[Button]:
    """Resign, Undo and Hint. Resign is first, as it asks before it acts."""
    row = state.row
    may_undo = _has_moved(state) or state.is_between_people
    buttons = [
        AskResign(row.id).button(_("Resign")),
        AskUndo(row.id, row.revision).button(_("Undo"), disabled=not may_undo),
    ]
    if state.allows_hints:
        buttons.append(AskHint(row.id).button(_("Hint")))
    return buttons


def offer_of_lessons(state: CheckersState) -> list[Item]:
    """The offer under a newcomer's first board. It goes with their first move."""
    if state.game.position.turn not in state.settings.newcomers or _has_moved(state):
        return []
    words = cards.text(small(_("New to the game? Three tiny lessons take a minute.")))
    return [cards.beside(words, StartLesson(1).button(_("Learn")))]


def level_menu(state: CheckersState) -> Item:
    levels = [level for level in Level if level is not Level.CLASSIC or len(state.row.seats) == 2]
    options = [SelectOption(label=_(LEVEL_CHOICES[level]), value=str(level)) for level in levels]
    placeholder = _("Play again at another level") if state.row.ending else _("Change the level")
    return cards.menu(PickLevel(state.row.id), options, placeholder)


def _has_moved(state: CheckersState) -> bool:
    return any(turn.player == state.game.position.turn for turn in state.game.turns)
