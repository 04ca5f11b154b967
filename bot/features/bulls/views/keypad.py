"""Building a code of colours by taps. They are kept in the buttons of a private message."""

from collections.abc import Callable

from discord import ButtonStyle, ui

from bot.core.i18n import _
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card, Form, Item, heading
from engine.bulls.codes import Mode, Variant
from engine.bulls.colours import peg_text


def keys(variant: Variant, pegs: str, with_pegs: Callable[[str], Action]) -> list[Item]:
    """The code so far, and a key for each colour. The last peg sends the code."""
    buttons = [with_pegs(pegs + number).button(peg_text(number)) for number in variant.alphabet]
    half = len(buttons) // 2
    back = with_pegs(pegs[:-1]).button("⌫", disabled=not pegs)
    blanks = " ＿" * (variant.length - len(pegs))
    return [
        cards.text(heading(f"{peg_text(pegs)}{blanks}".strip())),
        *cards.rows(buttons[:half]),
        *cards.rows([*buttons[half:], back]),
    ]


def guess_controls(variant: Variant, pegs: str, with_pegs: Callable[[str], Action]) -> list[Item]:
    """The keypad or the Guess button, for a card that is one person's own."""
    if variant.mode is Mode.COLOURS:
        return keys(variant, pegs, with_pegs)
    return cards.rows([with_pegs("").button(_("Guess"), ButtonStyle.primary)])


def keypad(form: Form, variant: Variant, pegs: str, with_pegs: Callable[[str], Action]) -> Card:
    """A card with a form's title and a keypad, to stand in for that form."""
    words = cards.text(f"**{form.title}**", form.context)
    return Card([cards.panel(cards.BLUE, words, ui.Separator(), *keys(variant, pegs, with_pegs))])
