"""The word lists, built from SCOWL by tools/build_word_lists.py."""

import re
from functools import cache
from pathlib import Path

DATA = Path(__file__).with_name("data")


def read_word_list(path: Path) -> frozenset[str]:
    return frozenset(re.sub("#.*", "", path.read_text(encoding="utf-8")).split())


@cache
def blocked_words() -> frozenset[str]:
    """Slurs and obscenities."""
    return read_word_list(DATA / "blocked.txt")


@cache
def all_words() -> frozenset[str]:
    return read_word_list(DATA / "dictionary.txt")


@cache
def dictionary(length: int) -> tuple[str, ...]:
    """Every word that may be guessed, in alphabetical order."""
    return tuple(sorted(word for word in all_words() if len(word) == length))


@cache
def common_words(length: int) -> tuple[str, ...]:
    """The words that the bot picks its secrets from, in alphabetical order."""
    words = read_word_list(DATA / "common.txt")
    return tuple(sorted(word for word in words if len(word) == length))
