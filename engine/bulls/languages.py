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
        # Whole dictionaries come through here, and `str.translate` is slow outside ASCII.
        text = unicodedata.normalize("NFKD", text).casefold()
        for letter in self.alphabet:
            if (decomposed := unicodedata.normalize("NFD", letter)) != letter:
                text = text.replace(decomposed, letter)
        for char in set(text):
            if char in _WITHOUT_DECOMPOSITION or unicodedata.category(char) in _MARKS:
                text = text.replace(char, _WITHOUT_DECOMPOSITION.get(char, ""))
        return text


_ALPHABETS = {
    Language.SPANISH: "abcdefghijklmnñopqrstuvwxyz",
    Language.GERMAN: "abcdefghijklmnopqrstuvwxyzäöü",
    Language.RUSSIAN: "абвгдежзийклмнопрстуфхцчшщъыьэюя",
}
_WITHOUT_DECOMPOSITION = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"}
_MARKS = {"Mn", "Mc", "Me", "Cf"}
"""Unicode's categories of accents and of invisible characters."""
