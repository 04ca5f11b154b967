"""What people type in a DM when they are talking to the bot, and what it says back."""

import re
import unicodedata
from enum import Enum, auto

from bot.features.solver.views.transcript import HELP_POINTER
from bot.ui import cards
from bot.ui.actions import AsWord, TakeHint
from bot.ui.cards import Card


class Intent(Enum):
    GREETING = auto()
    THANKS = auto()
    HELP = auto()
    HINT = auto()
    STOP = auto()


_PHRASES = {
    Intent.GREETING: "hi+|hey+|hello+|hiya|heya|howdy|yo|good (morning|evening)",
    Intent.THANKS: "thanks?|thank ?(you|u)|thanks a lot|thx|ty|tysm|gg|(good)?bye",
    Intent.HELP: "help|help me|how to play|how do i play|commands",
    Intent.HINT: "hints?|(give me )?a hint",
    Intent.STOP: "stop|quit|exit|cancel|resign|(i )?give ?up",
}


def read_intent(text: str) -> Intent | None:
    words = " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))
    for intent, phrases in _PHRASES.items():
        if re.fullmatch(f"(please )?({phrases})( (there|bot|bullhop|please|pls))?", words):
            return intent
    return None


def greeting() -> Card:
    return cards.notice(
        "Hello! Send me a word or a number, 3 to 6 letters or digits long, and I'll work it out "
        f"from bulls and cows alone. Try `lamp` or `4271`.\n{HELP_POINTER}"
    )


def thanks() -> Card:
    return cards.notice("Any time! Send me another secret whenever you like.")


def offer_hint(game_id: int) -> Card:
    return cards.notice(
        "Would you like a hint? The game would count as helped.",
        TakeHint(game_id).button("Take a hint"),
    )


def no_hint(*, has_checkers: bool) -> Card:
    if has_checkers:
        return cards.notice("`/checkers hint` shows the move that I would play.")
    return cards.notice("Hints are for finding my secret. `/guess` starts a game of that.")


def nothing_to_stop() -> Card:
    return cards.notice("Nothing is running here, and I only write when you do.")


def as_word(code: str, *, is_guess: bool) -> Card:
    label = f"Guess {code.upper()}" if is_guess else f"{code.upper()} is my secret"
    return Card(cards.rows([AsWord(code).button(label)]))
