"""The mode and the language of a game where nobody has named them, and an example of a guess."""

from bot.core.i18n import current_language
from bot.core.server_settings import ServerSettings
from engine.bulls.codes import SHORTEST, Mode, Variant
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


_EXAMPLES = {
    Language.ENGLISH: ("cow", "lamp", "crane", "planet"),
    Language.SPANISH: ("sol", "luna", "libro", "puerta"),
    Language.PORTUGUESE: ("sol", "gato", "livro", "jardim"),
    Language.FRENCH: ("mer", "lune", "plage", "jardin"),
    Language.GERMAN: ("kuh", "haus", "blume", "garten"),
    Language.RUSSIAN: ("дом", "луна", "книга", "журнал"),
}


def example(variant: Variant) -> str:
    if variant.mode is Mode.WORDS:
        return _EXAMPLES[variant.language][variant.length - SHORTEST]
    return "123456"[: variant.length]
