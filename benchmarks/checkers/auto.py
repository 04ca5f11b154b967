"""Measure how even a game `auto` gives to newcomers of every strength.

python -m benchmarks.checkers.auto
"""

from random import Random
from statistics import fmean

import typer

from engine.checkers.game import Game
from engine.checkers.rules import Position
from engine.checkers.search import choose_at_strength
from engine.checkers.strength import Estimate, lead_over_average_rival
from harness.checkers.players import Player, seated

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
        estimate = estimate.after(lead_over_average_rival(game.position, 1))
    return results


def auto(
    players: str = "careless longest easy medium hard", people: int = 10, games: int = 15
) -> None:
    """For each sort of player, have so many people each play their first games."""
    for name in players.split():
        with seated(name) as player:
            careers = [career(player, games, Random(seed)) for seed in range(people)]
        later = [game for each in careers for game in each[_PLACING_GAMES:]]
        sixth = fmean(each[_PLACING_GAMES][0] for each in careers)
        strength, won = map(fmean, zip(*later, strict=True))
        print(
            f"{name}: won {won:.0%} of {len(later)} games from the sixth on. "
            f"Auto was at {sixth:.0f} for the sixth, and {strength:.0f} on average.",
            flush=True,
        )


if __name__ == "__main__":
    typer.run(auto)
