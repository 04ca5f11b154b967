"""What people type in a DM when they are talking to the bot."""

import re
from enum import Enum, auto
from functools import cache

from bot.core.i18n import ENGLISH, _, current_language, languages, speaking
from engine.bulls.languages import Language
from engine.errors import N_


class Intent(Enum):
    GREETING = auto()
    THANKS = auto()
    HELP = auto()
    HINT = auto()
    STOP = auto()


_PHRASES = {
    Intent.GREETING: N_("hi, hey, hello, hiya, heya, howdy, yo, good morning, good evening"),
    Intent.THANKS: N_(
        "thanks, thank, thank you, thank u, thanks a lot, thx, ty, tysm, gg, bye, goodbye"
    ),
    Intent.HELP: N_("help, help me, how to play, how do i play, commands"),
    Intent.HINT: N_("hint, hints, a hint, give me a hint"),
    Intent.STOP: N_("stop, quit, exit, cancel, resign, give up, i give up"),
}
"""Each catalogue lists its own language's, with commas between."""
_POLITE = N_("please, pls, there, bot, bullhop")
_IN_ANY_LANGUAGE = (Intent.GREETING, Intent.THANKS)
"""A first message has no language yet. Other languages' commands are too often good secrets."""


def read_intent(text: str) -> tuple[Intent, str] | None:
    """What is meant, and the language to answer in."""
    own, said = current_language(), _plain(text)
    for language in dict.fromkeys([own, *languages()]):
        for intent in Intent if language in (own, ENGLISH) else _IN_ANY_LANGUAGE:
            if _pattern(intent, language).fullmatch(said):
                return intent, language if own == ENGLISH else own
    return None


@cache
def _pattern(intent: Intent, language: str) -> re.Pattern[str]:
    with speaking(language):
        phrases, polite = (
            "|".join(map(_plain, _(listed).split(","))) for listed in (_PHRASES[intent], _POLITE)
        )
    drawn_out = re.sub(r"(\w)(?=\||$)", r"\1+", phrases) if intent is Intent.GREETING else phrases
    return re.compile(f"(({polite}) )?({drawn_out.replace(' ', ' ?')})( ({polite}))?")


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", Language.ENGLISH.fold(text)))
