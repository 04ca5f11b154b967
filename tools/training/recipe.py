"""Train all ten networks from nothing: `python -m tools.training.recipe FOLDER`."""

from math import ceil
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from engine.checkers.ruleset import DEFAULT_RULES, Jumps, Ruleset
from engine.checkers.search.network import NetworkKind
from tools.training.loop import train

SOLO, DUEL, CROWD = NetworkKind.SOLO, NetworkKind.DUEL, NetworkKind.CROWD
USUAL = DEFAULT_RULES
LONG = Ruleset(jumps=Jumps.LONG)
FIFTEEN = Ruleset(marbles=15)
BOTH = Ruleset(jumps=Jumps.LONG, marbles=15)


class TrainingRun(NamedTuple):
    kind: NetworkKind
    rules: Ruleset
    starts_from: Ruleset | None
    """The rules whose latest network of this kind it goes on from, or None to start afresh."""
    rounds: int
    seed: int
    rate: float = 2e-3
    depth: int = 1
    reuse: int = 1


RUNS = [
    TrainingRun(SOLO, USUAL, None, rounds=200, seed=0),
    TrainingRun(SOLO, USUAL, USUAL, rounds=250, seed=1),
    TrainingRun(DUEL, USUAL, None, rounds=350, seed=0, rate=3e-3),
    TrainingRun(DUEL, USUAL, USUAL, rounds=400, seed=1, rate=1.5e-3, depth=3, reuse=3),
    TrainingRun(DUEL, USUAL, USUAL, rounds=500, seed=2, rate=1e-3, depth=3, reuse=2),
    TrainingRun(CROWD, USUAL, None, rounds=400, seed=0),
    TrainingRun(CROWD, USUAL, USUAL, rounds=150, seed=1),
    TrainingRun(CROWD, USUAL, USUAL, rounds=300, seed=2, rate=1e-3),
    TrainingRun(CROWD, USUAL, USUAL, rounds=600, seed=3, rate=1e-3),
    TrainingRun(SOLO, LONG, USUAL, rounds=60, seed=1),
    TrainingRun(SOLO, FIFTEEN, USUAL, rounds=60, seed=1),
    TrainingRun(SOLO, BOTH, LONG, rounds=60, seed=1),
    TrainingRun(DUEL, LONG, USUAL, rounds=60, seed=1, rate=1e-3, depth=3, reuse=3),
    TrainingRun(DUEL, LONG, LONG, rounds=150, seed=2, rate=1.5e-3, depth=3, reuse=3),
    TrainingRun(DUEL, FIFTEEN, USUAL, rounds=45, seed=1, rate=1.5e-3, depth=3, reuse=3),
    TrainingRun(DUEL, BOTH, LONG, rounds=80, seed=1, rate=1.5e-3, depth=2, reuse=2),
    TrainingRun(DUEL, BOTH, BOTH, rounds=250, seed=2, rate=1.5e-3, depth=3, reuse=3),
    TrainingRun(CROWD, LONG, USUAL, rounds=80, seed=1),
]


def train_all(
    folder: Annotated[Path, typer.Argument(file_okay=False, help="Where to write the networks.")],
    share: Annotated[
        float, typer.Option(min=0, help="Of each run's rounds. With 0, each has one round.")
    ] = 1,
) -> None:
    """Train every network, by the runs that made the shipped ones."""

    def file(kind: NetworkKind, rules: Ruleset) -> Path:
        return folder / kind.path(rules).name

    folder.mkdir(parents=True, exist_ok=True)
    for number, run in enumerate(RUNS, start=1):
        print(f"run {number}/{len(RUNS)}: {file(run.kind, run.rules)}", flush=True)
        train(
            run.kind,
            rounds=max(1, ceil(run.rounds * share)),
            jumps=run.rules.jumps,
            marbles=run.rules.marbles,
            rate=run.rate,
            depth=run.depth,
            reuse=run.reuse,
            seed=run.seed,
            resume=file(run.kind, run.starts_from) if run.starts_from else None,
            solo=file(SOLO, run.rules) if run.kind is DUEL else None,
            out=file(run.kind, run.rules),
        )


if __name__ == "__main__":
    typer.run(train_all)
