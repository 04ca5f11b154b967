"""The button and the form for a guess in a shared game or a duel."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.core.i18n import _
from bot.features.bulls.guessing.actions import OpenGuessForm, SubmitGuess
from bot.features.bulls.views.clues import code_form
from bot.ui.cards import Button, Form
from engine.bulls.codes import Clue, Variant


def guess_button(game_id: int) -> Button:
    return OpenGuessForm(game_id).button(_("Guess"), ButtonStyle.primary)


def guess_form(game_id: int, variant: Variant, so_far: Sequence[Clue]) -> Form:
    return code_form(SubmitGuess(game_id), _("Your guess"), variant, so_far)
