"""The duel skills' mean guesses and ratings: `python -m benchmarks.duels`."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from engine.bulls.codes import Clue, Mode, Variant, score
from engine.bulls.languages import Language
from engine.bulls.opponent import Skill, duel_guess
from engine.bulls.solver.pools import decode, duel_secrets

_GAMES = 2000
_MEDIUM_RATING = 1500
_UNRATED = [
    *(Variant(Mode.COLOURS, length) for length in (4, 5)),
    *(Variant(Mode.WORDS, language=each) for each in Language if each is not Language.ENGLISH),
]
_UNRATED_GAMES = 300


def guesses_needed(skill: Skill, variant: Variant, random: Random) -> int:
    secrets = duel_secrets(variant)
    secret, seed = decode(variant, secrets[random.randrange(len(secrets))]), random.getrandbits(32)
    clues: list[Clue] = []
    while not clues or clues[-1].guess != secret:
        guess = duel_guess(skill, variant, clues, random, seed=seed)
        clues.append(Clue(guess, score(secret, guess)))
    return len(clues)


def share_won(ours: Sequence[int], theirs: Sequence[int]) -> float:
    """Pair every game with every other, as neither side of a duel affects the other.

    Both get the same number of turns, so fewer guesses win, and equal guesses count a half.
    """
    return float(np.sign(np.subtract.outer(theirs, ours)).mean() + 1) / 2


def ratings(shares: NDArray[np.float64]) -> dict[Skill, int]:
    """Fit Elo's model to a round robin by maximum likelihood, with Zermelo's iteration."""
    points = shares.sum(axis=1)
    strengths = np.ones(len(shares))
    for _ in range(10_000):
        strengths = points / (1 / np.add.outer(strengths, strengths)).sum(axis=1)
    elo = dict(zip(Skill, 400 * np.log10(strengths), strict=True))
    return {skill: round(elo[skill] - elo[Skill.MEDIUM]) + _MEDIUM_RATING for skill in Skill}


def main() -> None:
    random = Random(0)
    tables = []
    for variant in (Variant(Mode.DIGITS), Variant(Mode.WORDS)):
        games = [[guesses_needed(skill, variant, random) for _ in range(_GAMES)] for skill in Skill]
        tables.append([[share_won(ours, theirs) for theirs in games] for ours in games])
        for skill, guesses in zip(Skill, games, strict=True):
            print(f"{variant.mode}, {skill}: mean {fmean(guesses):.2f}, worst {max(guesses)}")
    shares = np.mean(tables, axis=0)
    for (skill, rating), row in zip(ratings(shares).items(), shares, strict=True):
        print(f"{skill}: Elo {rating}; share won against each skill {row.round(2)}")
    for variant in _UNRATED:
        means = [
            fmean(guesses_needed(skill, variant, random) for _ in range(_UNRATED_GAMES))
            for skill in Skill
        ]
        print(f"{variant.mode}-{variant.length}, {variant.language}: means {np.round(means, 1)}")


if __name__ == "__main__":
    main()
