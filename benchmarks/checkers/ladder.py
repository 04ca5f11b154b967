"""Short matches that check each level's strength: `python -m benchmarks.checkers.ladder`.

Run it after any change to a search, a level or a network. It exits with 1 if a match falls short.
"""

import sys
from typing import NamedTuple

from engine.checkers.ruleset import DEFAULT_RULES
from harness.checkers.matches import Tally, match
from harness.checkers.players import seated


class Rung(NamedTuple):
    """A match, and how much of it the player must win. Names are as the arena takes them."""

    player: str
    rival: str
    games: int
    least_wins: int
    seats: int = 2


_RUNGS = (
    Rung("longest", "beginner", games=60, least_wins=36),
    Rung("easy", "beginner", games=32, least_wins=22),
    Rung("medium", "easy", games=32, least_wins=22),
    Rung("hard@2%", "medium", games=32, least_wins=22),
    Rung("master@0.2%", "table@0.2%", games=8, least_wins=7),
    Rung("master@0.2%", "greedy", games=12, least_wins=8, seats=3),
    Rung("master@0.2%", "greedy", games=12, least_wins=8, seats=4),
    Rung("master@0.2%", "greedy", games=12, least_wins=8, seats=6),
)


def holds(rung: Rung) -> bool:
    """Play a rung's match, print its result, and say whether the player won enough."""
    tally = Tally()
    with seated(rung.player) as player, seated(rung.rival) as rival:
        for game, corner in match(player, rival, rung.games, rung.seats, DEFAULT_RULES, seed=0):
            tally.add(game, corner)
    is_enough = tally.wins >= rung.least_wins
    verdict = "" if is_enough else f", SHORT of {rung.least_wins} wins"
    print(f"{rung.player} against {rung.rival}, {rung.seats} seats: {tally}{verdict}")
    return is_enough


if __name__ == "__main__":
    results = [holds(rung) for rung in _RUNGS]
    sys.exit(0 if all(results) else 1)
