"""The solver. It sees its own guesses and their feedback, never the secret."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from engine.bulls.codes import Clue, Variant, score
from engine.bulls.solver.candidates import find_candidates
from engine.bulls.solver.greedy import most_revealing_guess
from engine.errors import Refusal


class Step(NamedTuple):
    clue: Clue
    candidates_left: int
    unusual: bool
    """Whether the clues so far rule out every word, or every code of different digits."""


def next_guess(variant: Variant, clues: Sequence[Clue]) -> str:
    if not clues:
        return _opening(variant)
    candidates = find_candidates(variant, clues)
    if not candidates.count:
        raise Refusal("No secret fits all of that feedback, so some of it must be wrong.")
    return most_revealing_guess(variant, candidates)


def solve(secret: str) -> list[Step]:
    """Referee the solver against a secret until it is found."""
    variant = Variant.of(secret)
    clues: list[Clue] = []
    steps: list[Step] = []
    while not clues or clues[-1].guess != secret:
        guess = next_guess(variant, clues)
        clues.append(Clue(guess, score(secret, guess)))
        candidates = find_candidates(variant, clues)
        steps.append(Step(clues[-1], candidates.count, candidates.unusual))
    return steps


def warm_up() -> None:
    """Compile every kernel, or load it from the cache."""
    solve("000")


@cache
def _opening(variant: Variant) -> str:
    return most_revealing_guess(variant, find_candidates(variant, ()))
