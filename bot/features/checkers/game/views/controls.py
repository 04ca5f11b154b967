"""What stands under a game's board, besides the buttons that make a move."""

from discord import SelectOption

from bot.core.i18n import _
from bot.features.checkers.game.actions import AskHint, AskResign, AskUndo, PickLevel
from bot.features.checkers.game.state import CheckersState
from bot.features.checkers.game.views.levels import LEVEL_CHOICES
from bot.features.checkers.lessons.actions import StartLesson
from bot.features.checkers.levels import LEVELS
from bot.ui import cards
from bot.ui.cards import Button, Item
from engine.checkers.levels import Level


def other_buttons(state: CheckersState) -> list[Button]:
    """Resign, Undo and Hint. Until a newcomer has a move to undo, Learn stands in Undo's place."""
    row = state.row
    may_undo = _has_moved(state) or state.is_between_people
    buttons = [
        AskResign(row.id).button(_("Resign") if len(row.seats) > 1 else _("Give up")),
        AskUndo(row.id, row.revision).button(_("Undo"), disabled=not may_undo),
    ]
    if state.game.position.turn in state.settings.newcomers and not _has_moved(state):
        buttons[1] = StartLesson(1).button(_("Learn"))
    if state.allows_hints:
        buttons.append(AskHint(row.id).button(_("Hint")))
    return buttons


def level_menu(state: CheckersState) -> Item:
    levels = [level for level in LEVELS if level is not Level.CLASSIC or len(state.row.seats) == 2]
    options = [SelectOption(label=_(LEVEL_CHOICES[level]), value=str(level)) for level in levels]
    placeholder = _("Play again at another level") if state.row.ending else _("Change the level")
    return cards.menu(PickLevel(state.row.id), options, placeholder)


def _has_moved(state: CheckersState) -> bool:
    return any(turn.player == state.game.position.turn for turn in state.game.turns)
