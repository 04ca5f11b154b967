"""What people type in a DM when they are talking to the bot."""

import re
import unicodedata
from enum import Enum, auto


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
