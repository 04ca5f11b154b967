"""The training loop: play a round of games, fit the weights to the recent ones, and repeat."""

import time
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from engine.checkers.board import HOLES, MARBLES, SEATING, TIPS
from engine.checkers.ruleset import Jumps, Ruleset
from engine.checkers.search.moves import STEPS_LEFT
from engine.checkers.search.network import FEATURE, FEATURES, NetworkKind, Weights
from tools.training.descent import HALF, Optimiser
from tools.training.rounds import ROUND, SEATS, SelfPlay

_DUEL_FOCUS = 5.0
"""In moves: a duel is decided in the positions where the lead is smaller than this."""
_NO_FOCUS = 1e9
_STEPS_A_MOVE = 3.5
_REPORTS = 20


def first_weights(kind: NetworkKind, random: np.random.Generator) -> Weights:
    """Start from counting steps, with small random units for the marbles that can appear."""
    hidden = np.zeros((FEATURES, HALF), np.float32)
    values = np.zeros(FEATURES, np.float32)
    owners = TIPS if kind is NetworkKind.CROWD else SEATING[SEATS[kind][0]]
    for owner in owners:
        hidden[FEATURE[1, owner]] = random.normal(0, 0.05, (len(HOLES), HALF))
    # Each half of the network adds the values once. A full goal averages two steps a marble.
    moves_left = (STEPS_LEFT - 2) / _STEPS_A_MOVE / 2
    values[FEATURE[1, 1]] = -moves_left[1]
    if kind is NetworkKind.DUEL:
        values[FEATURE[1, 4]] = moves_left[4]
    return Weights(hidden, random.normal(0, 0.05, HALF).astype(np.float32), values)


def save(weights: Weights, path: Path) -> None:
    halves = {name: array.astype(np.float16) for name, array in weights._asdict().items()}
    np.savez_compressed(path, **halves)


def train(
    kind: NetworkKind,
    rounds: Annotated[int, typer.Option(min=1, help=f"Each is {ROUND:,} positions.")],
    jumps: Jumps = Jumps.ADJACENT,
    marbles: int = MARBLES,
    rate: Annotated[float, typer.Option(help="The learning rate at its peak.")] = 2e-3,
    depth: Annotated[int, typer.Option(min=1, max=8, help="Of the search, in a duel.")] = 1,
    reuse: Annotated[int, typer.Option(min=1, help="How often a position is fitted.")] = 1,
    seed: int = 0,
    resume: Annotated[Path | None, typer.Option(exists=True, help="Weights to go on from.")] = None,
    solo: Annotated[Path | None, typer.Option(exists=True, help="In place of the shipped.")] = None,
    out: Annotated[Path | None, typer.Option(help="By default, the shipped file.")] = None,
) -> None:
    """Train one network. The duel's needs the solo's, to tell how far behind a loser was."""
    if depth > 1 and kind is not NetworkKind.DUEL:
        raise typer.BadParameter("Only a duel is searched deeper than one move.")
    rules = Ruleset(jumps=jumps, marbles=marbles)
    random, began = np.random.default_rng(seed), time.process_time()
    weights = Weights.load(resume) if resume else first_weights(kind, random)
    optimiser = Optimiser(weights, _DUEL_FOCUS if kind is NetworkKind.DUEL else _NO_FOCUS)
    games = SelfPlay(kind, rules, depth, random, solo)
    for number in range(rounds):
        games.play_round(number, weights)
        rows = random.choice(np.flatnonzero(games.samples.sizes), ROUND * reuse)
        # Ramp up while Adam learns the slopes' sizes, then down to settle.
        pace = min((number + 1) / 10, 1 - number / rounds)
        error = optimiser.fit(games.samples, rows, rate * pace)
        if (number + 1) % max(rounds // _REPORTS, 1) == 0 or number + 1 == rounds:
            save(weights, out or kind.path(rules))
            seconds = time.process_time() - began
            print(
                f"round {number + 1}/{rounds}: off by {error:.3f} moves, {seconds:.0f} s",
                flush=True,
            )
