"""Asking someone for a game's options, and for a code: by a form, or in colours by a keypad."""

from collections.abc import Callable

from bot.core.i18n import own_name
from bot.features.bulls.views.keypad import keypad
from bot.games.state import GameState
from bot.ui.cards import Form
from bot.ui.custom_id import Action
from bot.ui.presenter import GamePresenter
from bot.ui.replies import InteractionReply
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language
from engine.errors import N_

MODE = N_("Digits, words or colours")
LENGTH = N_("3 to 6 digits, 4 to 6 letters, or 4 or 5 pegs (default 4)")
LANGUAGE = N_("The language of the words")
LANGUAGES = {language: own_name(language) for language in Language}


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
    """A running game's card stays where it is, so that the keypad stays under the thumb."""
    if reply.may_post and not state.row.ending:
        await presenter.refresh(state.row)
    else:
        await presenter.post(reply, state)
