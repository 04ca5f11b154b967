"""A language's dictionary as arrays, with a byte to a letter.

As Python's strings and sets, the six languages would take several times the memory.
"""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.bulls.codes import LONGEST
from engine.bulls.languages import Language

Words: TypeAlias = NDArray[np.bytes_]

EVERYDAY_ZIPF = 3.0
"""Once in a million words."""
FAMILIAR_ZIPF = 2.5
"""Most people do not know a rarer word."""
RAREST_ZIPF = 2.0
"""The frequency of every word that has none listed."""
_LIGHTEST_ZIPF, _HEAVIEST_ZIPF = 3.5, 4.75
"""Weights level off beyond these, so that rare words are not left until very late."""
_LIGHTEST_WEIGHT = 10
_LONG_PROBES = 3000
_LONG_HEAVIEST = 200
"""How many of the commonest long words of a length share the greatest weight."""


class WordList:
    """A row for each word, in order of the words as they are scored.

    One more row, `unlisted`, stands for everything that is not in the list.
    """

    def __init__(self, language: Language, text: str, longest: int = LONGEST) -> None:
        self.encoding = "cp1251" if language is Language.RUSSIAN else "cp1252"
        folded = language.fold(text).encode(self.encoding)
        words = np.array([*folded.split(), b"\xff" * longest], f"S{longest}")
        order = words.argsort(kind="stable")
        self.words: Words = words[order]
        self.spellings: Words = np.array([*text.encode().split(), b""])[order]
        """With their accents, in UTF-8."""
        self.unlisted = len(words) - 1

    def __contains__(self, word: str) -> bool:
        return self.row(word) != self.unlisted

    def row(self, word: str) -> int:
        encoded = word.encode(self.encoding, "replace")
        # Searching for a longer word would copy the array.
        row = int(self.words.searchsorted(encoded[: self.words.itemsize]))
        return row if self.words[row] == encoded else self.unlisted

    def spelling(self, word: str) -> str:
        """Return a word with its accents, or an empty string if it is not in the list."""
        return bytes(self.spellings[self.row(word)]).decode()

    def rows_of_length(self, length: int) -> NDArray[np.intp]:
        return np.flatnonzero(np.strings.str_len(self.words[: self.unlisted]) == length)

    def of_length(self, length: int) -> list[str]:
        return self.decode(self.rows_of_length(length))

    def decode(self, rows: NDArray[np.intp]) -> list[str]:
        return b" ".join(self.words[rows].tolist()).decode(self.encoding).split()


class Lexicon(WordList):
    """A dictionary, with a column for each fact about its words."""

    def __init__(
        self,
        language: Language,
        dictionary: str,
        frequencies: str,
        probes: Iterable[str],
        offensive: Iterable[str],
        longest: int = LONGEST,
    ) -> None:
        """Parse the contents of the `dictionary` and `frequencies` files."""
        super().__init__(language, dictionary, longest)
        columns = frequencies.encode(self.encoding).split()
        self.zipfs = np.full(len(self.words), RAREST_ZIPF)
        self.zipfs[self.rows(np.array(columns[::2]))] = list(map(float, columns[1::2]))
        """The logarithm, to base 10, of a word's uses in a billion words."""
        self.is_offensive = self._flags(offensive)
        self.is_familiar = (self.zipfs >= FAMILIAR_ZIPF) & ~self.is_offensive
        self.is_probe = self._flags(probes)
        self.is_everyday = self.is_probe | (self.is_familiar & (self.zipfs >= EVERYDAY_ZIPF))
        self.is_screened = self.is_familiar if language is Language.ENGLISH else self.is_probe
        """Familiar, and checked for offence. Beyond English, only the probes were."""
        levelled = self.zipfs.clip(_LIGHTEST_ZIPF, _HEAVIEST_ZIPF)
        weights = np.rint(_LIGHTEST_WEIGHT * np.sqrt(10 ** (levelled - _LIGHTEST_ZIPF)))
        self.weights = np.where(self.is_offensive, _LIGHTEST_WEIGHT, weights).astype(np.uint8)
        """How likely a person is to pick a word as their secret, from 10 to 42."""

    def rows(self, words: Words) -> NDArray[np.intp]:
        rows = self.words.searchsorted(words.astype(self.words.dtype))
        return np.where(self.words[rows] == words, rows, self.unlisted)

    def likeliest_first(self, length: int) -> list[str]:
        """List the words by falling weight: familiar, then rare, then offensive."""
        rows = self.rows_of_length(length)
        return self.decode(rows[np.lexsort((-self.zipfs[rows], self.is_offensive[rows]))])

    def _flags(self, words: Iterable[str]) -> NDArray[np.bool]:
        flags = np.zeros(len(self.words), np.bool)
        flags[self.rows(np.array(" ".join(words).encode(self.encoding, "replace").split()))] = True
        flags[self.unlisted] = False
        return flags


class LongLexicon(Lexicon):
    """The words of one length beyond six letters. Its probes are simply its commonest words."""

    def __init__(
        self, language: Language, length: int, text: str, offensive: Iterable[str]
    ) -> None:
        """Parse a list that has a word and its frequency on each line."""
        dictionary = " ".join(text.split()[::2])
        super().__init__(language, dictionary, language.fold(text), (), offensive, length)
        falling = np.sort(self.zipfs)[::-1]
        self.is_probe = self.is_everyday & (self.zipfs >= falling[_LONG_PROBES])
        self.is_screened = self.is_familiar
        shares = 10 ** (self.zipfs - falling[_LONG_HEAVIEST])
        self.weights = np.rint(255 * shares).clip(1, 255).astype(np.uint8)
