"""The bot's side of a duel. It sees its own clues, never the secret."""

from collections.abc import Sequence
from enum import StrEnum
from random import Random

import numpy as np

from engine.bulls.codes import Clue, Mode, Variant
from engine.bulls.solver import next_guess
from engine.bulls.solver.candidates import NothingFits, fitting
from engine.bulls.solver.kernels import Codes
from engine.bulls.solver.live import near_best_guess
from engine.bulls.solver.pools import (
    are_probes,
    decode,
    duel_secrets,
    inoffensive,
    legal_secrets,
    probe_codes,
)


class Skill(StrEnum):
    BEGINNER = "beginner"
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    MASTER = "master"


ELO: dict[Skill, int] = {
    Skill.BEGINNER: 813,
    Skill.EASY: 1311,
    Skill.MEDIUM: 1500,
    Skill.HARD: 1719,
    Skill.MASTER: 1793,
}
"""Fitted to duels between the skills by benchmarks/duels.py."""

_RECALL = {
    Skill.BEGINNER: 0.08,
    Skill.EASY: 0.35,
    Skill.MEDIUM: 0.6,
    Skill.HARD: 1.0,
}
"""The chance that a clue comes to mind on any one turn."""


def duel_guess(
    skill: Skill, variant: Variant, clues: Sequence[Clue], random: Random, *, seed: int = 0
) -> str:
    """Choose a guess that the rules accept.

    Below master it is any secret that fits the clues recalled. The real one always does, and no
    guess is made twice, so even the most forgetful skill gets there. Master's guesses depend on the
    seed alone, which should be drawn once a game.
    """
    tried = {clue.guess for clue in clues}
    # A duel stored under earlier rules may have any word of the dictionary for its secret.
    for pool in (duel_secrets(variant), legal_secrets(variant)):
        candidates = fitting(variant, pool, clues)
        if not len(candidates) or decode(variant, candidates[0]) in tried:
            continue
        # Where only offensive words are left, every skill tells them apart as master does.
        if skill is not Skill.MASTER and len(inoffensive(variant, candidates)):
            recalled = [clue for clue in clues if random.random() < _RECALL[skill]]
            plausible = fitting(variant, pool, recalled)
            guesses = plausible[are_probes(variant, plausible)]
            if clues:  # A name or a grim word is said only if the clues point to it.
                others = candidates[~are_probes(variant, candidates)]
                guesses = np.concatenate([guesses, inoffensive(variant, others)])
            return _any_untried(variant, guesses, tried, random)
        if variant.mode is not Mode.WORDS:
            return _renamed_best(variant, clues, seed)
        return near_best_guess(variant, candidates, Random(f"{seed} {len(clues)}"))
    # No legal secret could have given these clues.
    return _any_untried(variant, probe_codes(variant), tried, random)


def _renamed_best(variant: Variant, clues: Sequence[Clue], seed: int) -> str:
    """Play `best` with the symbols renamed and the places reordered, which changes no score."""
    symbols = variant.alphabet
    names, places = list(symbols), list(range(variant.length))
    if seed:  # A game stored without a seed stays on the tree that it began on.
        random = Random(seed)
        random.shuffle(names)
        random.shuffle(places)
    plain_clues = [
        Clue("".join(symbols[names.index(guess[place])] for place in places), feedback)
        for guess, feedback in clues
    ]
    plain = next_guess(variant, plain_clues)
    renamed = [names[symbols.index(symbol)] for symbol in plain]
    return "".join(renamed[places.index(place)] for place in range(variant.length))


def _any_untried(variant: Variant, codes: Codes, tried: set[str], random: Random) -> str:
    # One more code than has been tried must include a new one.
    for row in random.sample(range(len(codes)), min(len(codes), len(tried) + 1)):
        if (guess := decode(variant, codes[row])) not in tried:
            return guess
    raise NothingFits
