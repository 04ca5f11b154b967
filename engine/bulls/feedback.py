"""Feedback that a person gives: reading it, and telling whether any secret could give it."""

import re
import unicodedata

from engine.bulls.codes import Feedback
from engine.errors import Refusal

_NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six")
_NUMBERS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS)} | {"no": "0", "a": "1"}
_NOTHING = {"none", "nothing", "0"}
_DASH = re.compile("[\u2010-\u2015\u2212]")
_FILLER = re.compile(r"\band\b|[^\w+-]|_")
_FORMS = tuple(
    map(
        re.compile,
        (
            r"(?:\+?(?P<bulls>\d))?(?:-(?P<cows>\d))?",
            r"-(?P<cows>\d)\+(?P<bulls>\d)",
            r"(?P<bulls>\d)(?P<cows>\d)",
            r"(?:(?P<bulls>\d)b(?:ulls?)?)?(?:(?P<cows>\d)c(?:ows?)?)?",
            r"(?P<cows>\d)c(?:ows?)?(?P<bulls>\d)b(?:ulls?)?",
            r"bulls?(?P<bulls>\d)cows?(?P<cows>\d)",
        ),
    )
)


def read_feedback(text: str) -> Feedback | None:
    """Read `+2 -1`, `2 bulls 1 cow`, `one cow`, `2b1c`, `2 1` or `none`."""
    text = _DASH.sub("-", unicodedata.normalize("NFKC", text).casefold())
    text = re.sub("[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), text)
    squeezed = _FILLER.sub("", text)
    if squeezed in _NOTHING:
        return Feedback(0, 0)
    if len(squeezed) < 2:  # a lone number could be bulls or cows
        return None
    for form in _FORMS:
        if match := form.fullmatch(squeezed):
            return Feedback(int(match["bulls"] or 0), int(match["cows"] or 0))
    return None


def possible_cows(length: int, bulls: int) -> range:
    """With one place left, a right symbol in it would be a bull."""
    return range(1 if bulls == length - 1 else length - bulls + 1)


def check_feedback(length: int, feedback: Feedback) -> None:
    if feedback.cows not in possible_cows(length, feedback.bulls):
        raise Refusal(
            "No secret of length {length} can score `{score}`. Count again.",
            length=length,
            score=str(feedback),
        )
