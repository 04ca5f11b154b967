"""What people enter: the commands' shared options, a form for a code, and a keypad for colours."""

from collections.abc import Callable, Sequence
from typing import TypeAlias, TypeVar

from discord import ButtonStyle, app_commands, ui

from bot.core.i18n import _, own_name
from bot.features.bulls.actions import OpenGuessForm
from bot.features.bulls.clues import code_form, meaning
from bot.features.bulls.notes_service import Notes, read_notes
from bot.games.state import GameState
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.background import logging_errors
from bot.ui.cards import Button, Card, Field, Form, Item, heading
from bot.ui.games.presenter import GamePresenter
from bot.ui.receiving.inputs import choices, form_text
from bot.ui.sending.replies import InteractionReply
from engine.bulls.codes import Clue, Mode, Variant
from engine.bulls.colours import peg_text
from engine.bulls.languages import Language
from engine.errors import N_

MODE = N_("Digits, words or colours")
MODES = {"digits": N_("digits"), "words": N_("words"), "colours": N_("colours")}
LENGTH = N_("3 to 6 digits, 4 to 6 letters, or 4 or 5 pegs (default 4)")
Length: TypeAlias = app_commands.Range[int, 3, 6]
LANGUAGE = N_("The language of the words")
LANGUAGES = {language: own_name(language) for language in Language}
_Callback = TypeVar("_Callback")


def variant_options(callback: _Callback) -> _Callback:
    """Describe a command's `mode`, `language` and `length` options, and list their choices."""
    app_commands.describe(mode=MODE, language=LANGUAGE, length=LENGTH)(callback)
    return app_commands.choices(mode=choices(MODES), language=choices(LANGUAGES))(callback)


def keys(variant: Variant, pegs: str, with_pegs: Callable[[str], Action]) -> list[Item]:
    """Return the code so far, and a key for each colour. The last peg sends the code."""
    buttons = [with_pegs(pegs + number).button(peg_text(number)) for number in variant.alphabet]
    half = len(buttons) // 2
    back = with_pegs(pegs[:-1]).button("⌫", disabled=not pegs)
    blanks = " ＿" * (variant.length - len(pegs))
    return [
        cards.text(heading(f"{peg_text(pegs)}{blanks}".strip())),
        *cards.rows(buttons[:half]),
        *cards.rows([*buttons[half:], back]),
    ]


def guess_controls(
    variant: Variant, pegs: str, with_pegs: Callable[[str], Action], *others: Button
) -> list[Item]:
    """Return the keypad or the Guess button, and other buttons, for one person's own card."""
    if variant.mode is Mode.COLOURS:
        return [*keys(variant, pegs, with_pegs), *cards.rows(others)]
    return cards.rows([with_pegs("").button(_("Guess"), ButtonStyle.primary), *others])


def keypad(form: Form, variant: Variant, pegs: str, with_pegs: Callable[[str], Action]) -> Card:
    """Make a card with a keypad, which stands in for a form."""
    words = cards.text(
        f"**{form.title}**", *(meaning(variant.mode) if form.context else ()), form.context
    )
    return Card([cards.panel(cards.BLUE, words, ui.Separator(), *keys(variant, pegs, with_pegs))])


def guess_button(game_id: int) -> Button:
    return OpenGuessForm(game_id).button(_("Guess"), ButtonStyle.primary)


def notes_form(action: Action, variant: Variant, clues: Sequence[Clue], notes: Notes) -> Form:
    fields = [
        Field(_("In the secret"), name="in", value=" ".join(notes.marked_in).upper()),
        Field(_("Not in the secret"), name="out", value=" ".join(notes.marked_out).upper()),
    ]
    form = code_form(action, _("Notes"), variant, clues, notes)
    pegs = peg_text(variant.alphabet) if variant.mode is Mode.COLOURS else ""
    return form._replace(fields=fields, context=f"{form.context}\n{pegs}".strip())


def typed_notes(reply: InteractionReply, variant: Variant) -> Notes:
    return read_notes(variant, form_text(reply, "in"), form_text(reply, "out"))


async def ask_for_code(
    reply: InteractionReply,
    form: Form,
    variant: Variant,
    pegs: str,
    with_pegs: Callable[[str], Action],
) -> None:
    if variant.mode is Mode.COLOURS:
        await reply.privately(keypad(form, variant, pegs, with_pegs))
    else:
        await reply.ask(form)


async def show_from_keypad(
    presenter: GamePresenter, reply: InteractionReply, state: GameState
) -> None:
    """Update a game's card in place while it runs, so that the keypad does not move."""
    if reply.may_post and not state.row.ending:
        with logging_errors():
            await presenter.refresh(state.row.id, force=True)
    else:
        await presenter.post(reply, state)
