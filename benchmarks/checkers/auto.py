"""Measure how even a game `auto` gives to newcomers of every strength.

python -m benchmarks.checkers.auto [players] --people 10 --games 15
"""

import argparse
from random import Random
from statistics import fmean

from engine.checkers.game import Game
from engine.checkers.rules import Position
from engine.checkers.search import choose_at_strength
from engine.checkers.strength import Estimate, lead
from harness.checkers.players import HELP, Player, seated

_PLACING_GAMES = 5


def career(player: Player, games: int, random: Random) -> list[tuple[int, bool]]:
    """Play a newcomer's first games. For each, give the strength of `auto` and if they won."""
    estimate, results = Estimate(), []
    for _ in range(games):
        game = Game.begin(Position.start())
        while not game.outcome:
            if game.position.turn == 1:
                move = player.move(game, random)
            else:
                move = choose_at_strength(game, estimate.strength, seed=random.getrandbits(32)).move
            game = game.play(move)
        results.append((estimate.strength, game.outcome.ranks[4] != 1))
        estimate = estimate.after(lead(game.position, 1))
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    usual = ["careless", "longest", "easy", "medium", "hard"]
    parser.add_argument("players", nargs="*", default=usual, help=HELP)
    parser.add_argument("--people", type=int, default=10)
    parser.add_argument("--games", type=int, default=15)
    asked = parser.parse_args()
    for name in asked.players:
        with seated(name) as player:
            careers = [career(player, asked.games, Random(seed)) for seed in range(asked.people)]
        later = [game for each in careers for game in each[_PLACING_GAMES:]]
        sixth = fmean(each[_PLACING_GAMES][0] for each in careers)
        strength, won = map(fmean, zip(*later, strict=True))
        print(
            f"{name}: won {won:.0%} of {len(later)} games from the sixth on. "
            f"Auto was at {sixth:.0f} for the sixth, and {strength:.0f} on average.",
            flush=True,
        )


if __name__ == "__main__":
    main()
