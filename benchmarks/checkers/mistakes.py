"""How good a review's mistakes are: `python -m benchmarks.checkers.mistakes`."""

from random import Random
from statistics import fmean

import typer

from engine.checkers.game import Game
from engine.checkers.mistakes import reason_for
from engine.checkers.ruleset import DEFAULT_RULES
from engine.checkers.search import judge_move
from engine.checkers.search.hindsight import (
    CHECKING_DEPTH,
    MISTAKE_COST,
    judge_with_care,
    with_hindsight,
)
from harness.checkers.matches import opening, play_out
from harness.checkers.players import seated


def mistakes(games: int = 50, checked_in_each: int = 2) -> None:
    """Review games of `easy`, and judge some mistakes in each again with ten times the search."""
    has_reason, deep_costs = [], []
    with seated("easy") as easy:
        for seed in range(games):
            random = Random(seed)
            game = play_out(opening(2, DEFAULT_RULES, random), {1: easy, 4: easy}, random)
            start, paths = game.turns[0].before, [turn.path for turn in game.turns]
            moves = [
                (Game.resume(start, paths[:n]), turn.move) for n, turn in enumerate(game.turns)
            ]
            verdicts = with_hindsight(game, [judge_with_care(*move).verdict for move in moves])
            claimed = [n for n, verdict in enumerate(verdicts) if verdict.cost >= MISTAKE_COST]
            for n in claimed:
                before, played = moves[n]
                has_reason.append(bool(reason_for(before.position, played, verdicts[n].best)))
            checked = random.sample(claimed, min(checked_in_each, len(claimed)))
            deep_costs += [judge_move(*moves[n], depth=10 * CHECKING_DEPTH).cost for n in checked]
            if (seed + 1) % 10 == 0 or seed + 1 == games:
                report(seed + 1, has_reason, deep_costs)


def report(games: int, has_reason: list[bool], deep_costs: list[float]) -> None:
    print(f"{games} games: {fmean(has_reason):.0%} of {len(has_reason)} mistakes have a reason")
    for limit in (MISTAKE_COST, MISTAKE_COST / 2):
        share = fmean(cost < limit for cost in deep_costs)
        print(
            f"  {share:.0%} of {len(deep_costs)} cost under {limit} when searched deeper",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(mistakes)
