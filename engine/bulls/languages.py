"""The languages of word games: their alphabets, and which characters are the same letter."""

import unicodedata
from enum import StrEnum
from string import ascii_lowercase


class Language(StrEnum):
    ENGLISH = "en"
    SPANISH = "es"
    PORTUGUESE = "pt"
    FRENCH = "fr"
    GERMAN = "de"
    RUSSIAN = "ru"

    @property
    def alphabet(self) -> str:
        """The letters that are scored, in lower case and in order."""
        return _ALPHABETS.get(self, ascii_lowercase)

    def fold(self, text: str) -> str:
        """Put text in lower case, without any accent that does not make a letter of its own."""
        text = unicodedata.normalize("NFKD", text).casefold().translate(_WITHOUT_DECOMPOSITION)
        for letter in self.alphabet:
            text = text.replace(unicodedata.normalize("NFD", letter), letter)
        marks = [char for char in set(text) if unicodedata.category(char) in _MARKS]
        return text.translate(dict.fromkeys(map(ord, marks)))


_ALPHABETS = {
    Language.SPANISH: "abcdefghijklmnñopqrstuvwxyz",
    Language.GERMAN: "abcdefghijklmnopqrstuvwxyzäöü",
    Language.RUSSIAN: "абвгдежзийклмнопрстуфхцчшщъыьэюя",
}
_WITHOUT_DECOMPOSITION = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
)
_MARKS = {"Mn", "Mc", "Me", "Cf"}
"""Unicode's categories of accents and of invisible characters."""
