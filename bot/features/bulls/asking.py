"""Asking someone for a code: by a form, or in colours by a keypad."""

from collections.abc import Callable

from bot.core.i18n import own_name
from bot.features.bulls.views.keypad import keypad
from bot.ui.cards import Form
from bot.ui.custom_id import Action
from bot.ui.replies import InteractionReply
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language
from engine.errors import N_

MODE = N_("Digits, words or colours")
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
