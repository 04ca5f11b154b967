"""The three strategies, for one guess or for a whole solve."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cache, lru_cache, partial
from string import ascii_lowercase
from typing import NamedTuple

from engine.bulls.codes import Clue, Feedback, Mode, Variant, score
from engine.bulls.languages import Language
from engine.bulls.rules import check_shape
from engine.bulls.solver import probing
from engine.bulls.solver.candidates import (
    Candidates,
    NothingFits,
    check_unsolved,
    find_candidates,
    fitting_strings,
    narrow,
)
from engine.bulls.solver.kernels import Codes
from engine.bulls.solver.live import (
    best_candidate,
    best_for_names,
    best_legal_guess,
    best_string,
    confirming_guess,
    harmless_anagram,
)
from engine.bulls.solver.pools import decode, likelihoods, may_say
from engine.bulls.solver.trees import tree_guess
from engine.bulls.words import is_word
from engine.errors import Refusal


class Strategy(StrEnum):
    BEST = "best"
    REPLACEMENT = "replacement"
    PERMUTATION = "permutation"

    def takes(self, variant: Variant) -> bool:
        """Say whether this strategy can solve such a secret."""
        return self is Strategy.BEST or replace(variant, repeats=False) == probing.FOUR_LETTERS


class Step(NamedTuple):
    clue: Clue
    candidates_left: int | None
    """None for the strategies that keep no list of candidates, and for too many long strings."""
    unusual: bool
    """Whether the clues so far rule out every word, or every code of different digits."""
    new_best: bool
    """Whether `permutation` has just beaten its best score."""


_OPENING_GUESSES = 3
_SCRIPTS: dict[Strategy, probing.Script] = {
    Strategy.REPLACEMENT: probing.replacement,
    Strategy.PERMUTATION: probing.permutation,
}


def next_guess(variant: Variant, clues: Sequence[Clue], strategy: Strategy = Strategy.BEST) -> str:
    """Choose a guess that has not been tried, whoever chose the earlier ones."""
    _check_takes(strategy, variant)
    candidates = find_candidates(variant, clues)
    if not candidates.count:
        raise NothingFits
    check_unsolved(variant, clues)
    if strategy in _SCRIPTS:
        # A script runs out only if it passed over an offensive word that was the secret.
        for guess in probing.follow(_SCRIPTS[strategy], dict(clues)):
            return guess
    return _best_guess(variant, clues, candidates)


def solve(
    secret: str, strategy: Strategy = Strategy.BEST, *, variant: Variant | None = None
) -> list[Step]:
    """Play a strategy against a secret: digits or English letters, unless a variant is given."""
    variant = variant or Variant.of(secret)
    check_shape(variant, secret)
    _check_takes(strategy, variant)
    if strategy is Strategy.BEST:
        return list(best_steps(variant, secret))
    steps = []
    record = 0
    for clue in _scripted_clues(strategy, secret):
        points = probing.points(clue.feedback)
        new_best = strategy is Strategy.PERMUTATION and points > record
        if new_best:
            record = points
        steps.append(Step(clue, None, False, new_best))
    return steps


def best_steps(variant: Variant, secret: str, earlier: Sequence[Clue] = ()) -> Iterator[Step]:
    """Play `best` to the end, knowing of the secret only its variant and the earlier clues."""
    clues = list(earlier)
    candidates = find_candidates(variant, clues)
    while not clues or clues[-1].guess != secret:
        guess = _best_guess(variant, clues, candidates)
        clues.append(Clue(guess, score(secret, guess)))
        candidates = narrow(variant, clues, candidates)
        yield Step(clues[-1], candidates.exact_count, candidates.unusual, new_best=False)


def warm_up() -> None:
    """Compile the kernels for up to six symbols, or load them from the cache."""
    solve("123")
    next_guess(Variant(length=3, repeats=True), ())


def warm_up_long() -> None:
    """Do the same for longer strings. Compiling them separately takes less memory."""
    next_guess(Variant(length=7), ())


def _best_guess(variant: Variant, clues: Sequence[Clue], candidates: Candidates) -> str:
    codes = candidates.codes
    first = decode(variant, codes[0])
    if candidates.unusual:
        if candidates.exact_count == 1:
            return first
        # A long guess that fits the clues leaves a much easier search than one that does not.
        return (best_candidate if variant.is_long else best_string)(variant, codes)
    if len(codes) == 1 and not may_say(variant, first):
        return _test_offensive_word(variant, clues, codes[0])
    if variant.mode is Mode.WORDS and not is_word(first, variant.language):
        return best_for_names(variant, codes, fitting_strings(variant, clues).codes)
    if guess := tree_guess(variant, clues):
        return guess
    if len(clues) < _OPENING_GUESSES:
        return _opening_guess(variant, tuple(clues))
    return best_legal_guess(variant, codes, likelihoods(variant, codes))


def _test_offensive_word(variant: Variant, clues: Sequence[Clue], word: Codes) -> str:
    """Confirm an offensive word before saying it, since the secret may be any other string."""
    if variant.is_long:  # Ruling out every other order of its letters would take ten guesses.
        has_every_letter = any(sum(clue.feedback) == variant.length for clue in clues)
        return decode(variant, word) if has_every_letter else harmless_anagram(variant, word)
    strings = fitting_strings(variant, clues)
    if strings.count == 1:
        return decode(variant, word)
    return confirming_guess(variant, word, strings.codes)


@lru_cache(maxsize=4096)
def _opening_guess(variant: Variant, clues: tuple[Clue, ...]) -> str:
    """Choose an early guess that no tree covers. These are most of a solve's work, and recur."""
    codes = find_candidates(variant, clues).codes
    return best_legal_guess(variant, codes, likelihoods(variant, codes))


def _scripted_clues(strategy: Strategy, secret: str) -> list[Clue]:
    # Letters that the secret lacks all score alike, so 60,000 guesses need 625 scores at most.
    blank_absent = str.maketrans(
        {letter: "." for letter in ascii_lowercase if letter not in secret}
    )
    score_blanked = cache(partial(score, secret))
    answers: dict[str, Feedback] = {}
    for guess in probing.follow(_SCRIPTS[strategy], answers):
        answers[guess] = score_blanked(guess.translate(blank_absent))
        if guess == secret:
            break
    clues = list(map(Clue._make, answers.items()))
    if secret not in answers:
        clues += [step.clue for step in best_steps(probing.FOUR_LETTERS, secret, clues)]
    return clues


def _check_takes(strategy: Strategy, variant: Variant) -> None:
    if strategy.takes(variant):
        return
    if strategy.takes(replace(variant, language=Language.ENGLISH)):
        raise Refusal("The `{strategy}` strategy only plays in English.", strategy=strategy)
    raise Refusal(
        "The `{strategy}` strategy only solves secrets of four letters.", strategy=strategy
    )
