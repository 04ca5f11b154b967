"""The duel skills' mean guesses and ratings: `python -m benchmarks.duels`."""

from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean

import numpy as np

from engine.bulls.codes import Clue, Mode, Variant, score
from engine.bulls.opponent import Skill, duel_guess
from engine.bulls.solver.pools import decode, legal_secrets

_GAMES = 2000
_MEDIUM_RATING = 1500


def guesses_needed(skill: Skill, variant: Variant, random: Random) -> int:
    secrets = legal_secrets(variant)
    secret = decode(variant, secrets[random.randrange(len(secrets))])
    clues: list[Clue] = []
    while not clues or clues[-1].guess != secret:
        guess = duel_guess(skill, variant, clues, random)
        clues.append(Clue(guess, score(secret, guess)))
    return len(clues)


def share_won(ours: Sequence[int], theirs: Sequence[int]) -> float:
    """Pair every game with every other, as neither side of a duel affects the other.

    Both get the same number of turns, so fewer guesses win, and equal guesses count a half.
    """
    return float(np.sign(np.subtract.outer(theirs, ours)).mean() + 1) / 2


def ratings(shares: Mapping[Skill, Sequence[float]]) -> dict[Skill, int]:
    """Fit Elo's model to a round robin by maximum likelihood, with Zermelo's iteration."""
    points = np.sum(list(shares.values()), axis=1)
    strengths = np.ones(len(shares))
    for _ in range(10_000):
        strengths = points / (1 / np.add.outer(strengths, strengths)).sum(axis=1)
    elo = dict(zip(shares, 400 * np.log10(strengths), strict=True))
    return {skill: round(elo[skill] - elo[Skill.MEDIUM]) + _MEDIUM_RATING for skill in shares}


def main() -> None:
    random = Random(0)
    for variant in (Variant(Mode.DIGITS), Variant(Mode.WORDS)):
        games = {
            skill: [guesses_needed(skill, variant, random) for _ in range(_GAMES)]
            for skill in Skill
        }
        shares = {
            skill: [share_won(games[skill], games[other]) for other in Skill] for skill in Skill
        }
        print(f"{variant.mode}-{variant.length}")
        for skill, rating in ratings(shares).items():
            print(
                f"  {skill}: mean {fmean(games[skill]):.2f}, worst {max(games[skill])}, "
                f"Elo {rating}, scores {' '.join(f'{share:.3f}' for share in shares[skill])}"
            )


if __name__ == "__main__":
    main()
