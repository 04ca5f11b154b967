"""`replacement` and `permutation`: two naive strategies for four letters, kept for show.

Each is a script: a generator of guesses, which may look up the answer to any that it has yielded.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import TypeAlias

from engine.bulls.codes import Clue, Feedback, Mode, Variant, score
from engine.bulls.solver.candidates import fitting_strings
from engine.bulls.words import offensive_words

Answers: TypeAlias = Mapping[str, Feedback]
Script: TypeAlias = Callable[[Answers], Iterator[str]]

FOUR_LETTERS = Variant(Mode.WORDS, 4)
PROBES = ("etao", "insh", "rdlc", "umwf", "gypb", "vkjx", "qzjx")
"""The alphabet, by frequency."""


def replacement(answers: Answers) -> Iterator[str]:
    """Find each letter by displacing it from its probe, then try those letters in every order."""
    yield from PROBES
    absent = _letters(probe for probe in PROBES if not any(answers[probe]))
    found = ""
    for probe in _scoring_probes(answers):
        for letter, trial in zip(probe, _trials(probe, absent), strict=True):
            yield trial
            if sum(answers[trial]) < sum(answers[probe]):
                found += letter
    yield from (guess for guess in _arrangements(_letters(found)) if set(guess) == set(found))


def permutation(answers: Answers) -> Iterator[str]:
    """Try every arrangement of the letters of the probes that scored."""
    yield from PROBES
    yield from _arrangements(_letters(_scoring_probes(answers)))


def points(feedback: Feedback) -> int:
    """Rate a guess as `permutation` does."""
    return 5 * feedback.bulls + feedback.cows


def follow(script: Script, answers: Answers) -> Iterator[str]:
    """Yield the script's guesses that have no answer yet. The caller adds each before going on."""
    offensive = offensive_words()
    said: list[str] = []
    for guess in script(answers):
        if guess in offensive and not _is_certain(guess, said, answers):
            continue
        if guess not in answers:
            yield guess
        said.append(guess)


def _is_certain(secret: str, said: Sequence[str], answers: Answers) -> bool:
    if any(score(secret, guess) != answers[guess] for guess in said):
        return False
    return fitting_strings(FOUR_LETTERS, [Clue(guess, answers[guess]) for guess in said]).count == 1


def _scoring_probes(answers: Answers) -> list[str]:
    return [probe for probe in PROBES if any(answers[probe])]


def _letters(strings: Iterable[str]) -> str:
    return "".join(dict.fromkeys("".join(strings)))


def _trials(probe: str, absent: str) -> list[str]:
    """Put one absent letter in each place in turn: the first that spells nothing offensive."""
    options = (
        [probe[:place] + filler + probe[place + 1 :] for place in range(len(probe))]
        for filler in absent
    )
    return next(trials for trials in options if offensive_words().isdisjoint(trials))


def _arrangements(letters: str) -> Iterator[str]:
    """Different letters first, then with repeats."""
    length = FOUR_LETTERS.length
    yield from map("".join, permutations(letters, length))
    yield from (
        "".join(code) for code in product(letters, repeat=length) if len(set(code)) < length
    )
