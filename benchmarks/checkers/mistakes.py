"""How quick and how good a review is: `python -m benchmarks.checkers.mistakes`."""

from random import Random
from statistics import fmean
from time import process_time

import typer

from engine.checkers.mistakes import reason_for
from engine.checkers.ruleset import DEFAULT_RULES
from engine.checkers.search import hindsight, judge_move, warm_up
from engine.checkers.search.hindsight import CHECKING_DEPTH
from harness.checkers.matches import opening, play_out
from harness.checkers.players import seated
from harness.checkers.reasons import check_reason

MISTAKE_COST = 0.75
"""In moves: the least that a confirmed mistake should cost in a much larger search."""


def mistakes(games: int = 30) -> None:
    """Review one side of games of `easy`, and judge its mistakes with ten times the search."""
    warm_up([2])
    seconds, has_reason, deep_costs = [], [], []
    with seated("easy") as easy:
        for seed in range(games):
            random = Random(seed)
            game = play_out(opening(2, DEFAULT_RULES, random), {1: easy, 4: easy}, random)
            own, began = range(0, len(game.turns), 2), process_time()
            *_earlier, judgements = hindsight.judge_game(game, own)
            seconds.append((process_time() - began) * 100 / len(game.turns))
            for n in hindsight.confirmed_mistakes(game, judgements, own):
                turn, better = game.turns[n], judgements[n].verdict.best
                reason = reason_for(turn.before, turn.move, better)
                check_reason(reason, turn.before, turn.move, better)
                has_reason.append(bool(reason))
                deep = judge_move(game.before(n), turn.move, depth=10 * CHECKING_DEPTH)
                deep_costs.append(deep.cost)
            if (seed + 1) % 10 == 0 or seed + 1 == games:
                overturned = sum(cost < MISTAKE_COST for cost in deep_costs)
                print(
                    f"{seed + 1} games: {fmean(seconds):.2f} s for 50 moves a side (at worst "
                    f"{max(seconds):.2f}); {len(deep_costs)} mistakes shown, {overturned} "
                    f"overturned, {fmean(has_reason):.0%} with a reason",
                    flush=True,
                )


if __name__ == "__main__":
    typer.run(mistakes)
