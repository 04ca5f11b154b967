"""Feedback that a person gives: reading it, and telling whether any secret could give it."""

import re

from engine.bulls.codes import Feedback
from engine.bulls.languages import Language
from engine.errors import Refusal

_WORDS = {
    "0": "zero no none nothing cero nada ningún ninguno ninguna sin ni nenhum nenhuma sem nem "
    "rien aucun aucune pas sans null nichts kein keine keinen ohne ноль нуль ничего нет без",
    "1": "one a un uno una um uma une ein eine einen eins один одна одну",
    "2": "two dos dois duas deux zwei два две",
    "3": "three tres trois drei три",
    "4": "four cuatro quatro quatre vier четыре",
    "5": "five cinco cinq fünf fuenf пять",
    "6": "six seis sechs шесть",
    "b": "bull bulls t toro toros fija fijas touro touros boi bois taureau taureaux "
    "bulle bullen stier stiere б бык быка быков быки "
    "black blacks",
    "c": "cow cows v vaca vacas pica picas vache vaches k kuh kühe kuehe "
    "к корова коровы коров корову white whites",
    "": "and y e et de und и",
}
"""What people type in any of the languages, by what it stands for."""
_fold = Language.ENGLISH.fold
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in _fold(words).split()}
_DASH = re.compile("[\u2010-\u2015\u2212]")
_ANIMALS = re.compile(r"\s*(?:[🐂🐮🐄]\s*)+")
_A_AND_B = re.compile(r"\s*(\d)\s*a\W*(\d)\s*b\W*")
"""As much of Asia writes it, where A is for bulls."""
_FILLER = re.compile(r"[^\w+-]|_")
_FORMS = tuple(
    map(
        re.compile,
        (
            r"(?:\+?(?P<bulls>\d))?(?:-(?P<cows>\d))?",
            r"-(?P<cows>\d)\+(?P<bulls>\d)",
            r"(?P<bulls>\d)(?P<cows>\d)",
            r"(?:(?P<bulls>\d)b)?(?:(?P<cows>\d)c)?",
            r"(?P<cows>\d)c(?P<bulls>\d)b",
            r"(?:b(?P<bulls>\d))?(?:c(?P<cows>\d))?",
            r"c(?P<cows>\d)b(?P<bulls>\d)",
        ),
    )
)


def read_feedback(text: str) -> Feedback | None:
    """Read `+2 -1`, `2 bulls 1 cow`, `2b1c`, `2A1B`, `2 1`, `🐂🐮` or `none`, in any language."""
    if _ANIMALS.fullmatch(text):
        return Feedback(text.count("🐂"), len(re.findall("[🐮🐄]", text)))
    text = _DASH.sub("-", _fold(re.sub("[🐮🐄]", " c ", text.replace("🐂", " b "))))
    if match := _A_AND_B.fullmatch(text):
        return Feedback(int(match[1]), int(match[2]))
    text = re.sub(r"[^\W\d_]+", lambda word: _MEANINGS.get(word[0], word[0]), text)
    squeezed = _FILLER.sub("", text)
    if squeezed == "0":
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
