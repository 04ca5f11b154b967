"""The bot's side of a duel. It sees its own clues, never the secret."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random

from engine.bulls.codes import Clue, Variant
from engine.bulls.solver import next_guess
from engine.bulls.solver.candidates import NothingFits, fitting
from engine.bulls.solver.kernels import Codes
from engine.bulls.solver.pools import decode, legal_codes, legal_secrets


class Skill(StrEnum):
    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MASTER = "master"


ELO: dict[Skill, int] = {
    Skill.BEGINNER: 777,
    Skill.EASY: 1293,
    Skill.MEDIUM: 1500,
    Skill.HARD: 1723,
    Skill.MASTER: 1802,
}
"""Fitted to duels between the skills by benchmarks/duels.py."""

_RECALL = {
    Skill.BEGINNER: 0.08,
    Skill.EASY: 0.35,
    Skill.MEDIUM: 0.6,
    Skill.HARD: 1.0,
    Skill.MASTER: 1.0,
}
"""The chance that a clue comes to mind on any one turn."""


def duel_guess(skill: Skill, variant: Variant, clues: Sequence[Clue], random: Random) -> str:
    """Choose a guess that the rules accept.

    Below master it is any secret that fits the clues recalled. The real one always does, and no
    guess is made twice, so even the most forgetful skill gets there.
    """
    tried = {clue.guess for clue in clues}
    recalled = [clue for clue in clues if random.random() < _RECALL[skill]]
    secrets = fitting(variant, legal_secrets(variant), recalled)
    plausible = _any_untried(variant, secrets, tried, random)
    if plausible and skill is Skill.MASTER:
        return next_guess(variant, clues)
    # Nothing is plausible only after clues that no legal secret could have given.
    guess = plausible or _any_untried(variant, legal_codes(variant), tried, random)
    if not guess:
        raise NothingFits
    return guess


def _any_untried(variant: Variant, codes: Codes, tried: set[str], random: Random) -> str | None:
    # One more code than has been tried must include a new one.
    rows = random.sample(range(len(codes)), min(len(codes), len(tried) + 1))
    guesses = (decode(variant, codes[row]) for row in rows)
    return next((guess for guess in guesses if guess not in tried), None)
