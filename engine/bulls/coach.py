"""Hints during a game, and a review after it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import log2

import numpy as np

from engine.bulls.codes import Clue, Variant, score
from engine.bulls.solver.candidates import NothingFits, check_unsolved, fitting
from engine.bulls.solver.kernels import Codes, expected_bits
from engine.bulls.solver.live import best_legal_guess, merits
from engine.bulls.solver.pools import (
    duel_secrets,
    encode,
    even_weights,
    legal_codes,
    legal_secrets,
    picked_secrets,
)
from engine.bulls.solver.strategies import best_steps
from engine.bulls.words import offensive_words


@dataclass(frozen=True, slots=True)
class Hint:
    candidates: int
    ruled_out: str | None
    """A symbol that is in no candidate, if there is one."""
    guess: str


@dataclass(frozen=True, slots=True)
class GuessReview:
    clue: Clue
    before: int
    after: int
    contradicts: int | None
    """The index of the first earlier clue which showed that this guess was not the secret.

    None where that is no fault: no guess was better, or the best one contradicts a clue too.
    """
    best_guess: str
    skill: float
    """The guess's merit as a share of the best guess's, before its feedback was known."""
    luck: float
    """The bits that the feedback revealed, less those that it was expected to."""


@dataclass(frozen=True, slots=True)
class Review:
    guesses: tuple[GuessReview, ...]
    solver: tuple[Clue, ...]
    """How `best` would have played the same secret."""
    variant: Variant


def hint(variant: Variant, clues: Sequence[Clue], *, secret: str) -> Hint:
    """Work out a hint from the clues. The secret only decides which list is counted."""
    check_unsolved(variant, clues)
    candidates = fitting(variant, _pool_of(variant, secret), clues)
    return Hint(
        candidates=len(candidates),
        ruled_out=_ruled_out(variant, clues, candidates),
        guess=best_legal_guess(variant, candidates),
    )


def review(variant: Variant, secret: str, guesses: Sequence[str]) -> Review:
    """Judge each guess of a game, finished or not."""
    clues = [Clue(guess, score(secret, guess)) for guess in guesses]
    return Review(
        guesses=tuple(_review_guesses(variant, _pool_of(variant, secret), clues)),
        solver=tuple(step.clue for step in best_steps(variant, secret)),
        variant=variant,
    )


def candidate_counts(variant: Variant, secret: str, clues: Sequence[Clue]) -> list[int]:
    """Count the possible secrets before the first clue, and after each."""
    candidates = _pool_of(variant, secret)
    counts = [len(candidates)]
    for clue in clues:
        candidates = fitting(variant, candidates, [clue])
        counts.append(len(candidates))
    return counts


def _pool_of(variant: Variant, secret: str) -> Codes:
    """Return the smallest list that has the secret. A stored game's may no longer be picked."""
    for pool in (
        picked_secrets(variant),
        duel_secrets(variant),
        legal_secrets(variant),
        legal_codes(replace(variant, repeats=True)),
    ):
        if len(fitting(variant, pool, [Clue(secret, score(secret, secret))])):
            return pool
    raise NothingFits


def _ruled_out(variant: Variant, clues: Sequence[Clue], candidates: Codes) -> str | None:
    """Prefer a symbol that no blank clue has given away, and then one that secrets often hold."""
    absent = [symbol for symbol, uses in _tally(variant, candidates).items() if not uses]
    obvious = {symbol for guess, feedback in clues if not any(feedback) for symbol in guess}
    popularity = _tally(variant, picked_secrets(variant))
    return max(absent, key=lambda symbol: (symbol not in obvious, popularity[symbol]), default=None)


def _tally(variant: Variant, codes: Codes) -> dict[str, int]:
    symbols = enumerate(variant.alphabet)
    return {symbol: int(np.count_nonzero(codes == index)) for index, symbol in symbols}


def _review_guesses(
    variant: Variant, before: Codes, clues: Sequence[Clue]
) -> Iterator[GuessReview]:
    # The candidates only ever shrink, so their count names them. A long game is mostly guesses
    # that change nothing, and those need no new search.
    searched, offensive = 0, offensive_words(variant.language)
    for turn, clue in enumerate(clues):
        if len(before) != searched:
            best, searched = best_legal_guess(variant, before), len(before)
            best_fits = _first_contradicted(best, clues[:turn]) is None
        merit, best_merit = merits(encode(variant, [clue.guess, best]), before).tolist()
        played = encode(variant, [clue.guess])
        (expected,) = expected_bits(played, before, even_weights(before), 0.0).tolist()
        bettered = merit < best_merit
        at_fault = bettered and best_fits
        after = fitting(variant, before, [clue])
        yield GuessReview(
            clue=clue,
            before=len(before),
            after=len(after),
            contradicts=_first_contradicted(clue.guess, clues[:turn]) if at_fault else None,
            best_guess=best if bettered or clue.guess in offensive else clue.guess,
            skill=min(merit / best_merit, 1.0),
            luck=log2(len(before) / len(after)) - expected,
        )
        before = after
        best_fits = best_fits and score(best, clue.guess) == clue.feedback


def _first_contradicted(guess: str, earlier: Sequence[Clue]) -> int | None:
    misfits = (
        turn for turn, clue in enumerate(earlier) if score(guess, clue.guess) != clue.feedback
    )
    return next(misfits, None)
