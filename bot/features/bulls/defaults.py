"""The mode and the language of a game, where nobody has named them."""

from bot.core.i18n import current_language
from bot.core.server_settings import ServerSettings
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language


def usual_mode(settings: ServerSettings) -> Mode:
    return Mode(settings.for_games.get("mode", Mode.DIGITS))


def word_language(chosen: str | None = None) -> Language:
    """The chosen language, or else the reader's. One that has no word lists gives English."""
    language = chosen or current_language()
    return Language(language) if language in list(Language) else Language.ENGLISH


def variant_asked(
    settings: ServerSettings,
    mode: str | None = None,
    language: str | None = None,
    length: int = 4,
    repeats: bool = False,
) -> Variant:
    """What was asked for, and the usual for the rest. Naming a language asks for words."""
    mode = mode or (Mode.WORDS if language else usual_mode(settings))
    return Variant(Mode(mode), length, repeats, word_language(language or settings.language))
