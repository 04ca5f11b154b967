"""How few moves the crossing takes alone: `python -m benchmarks.checkers.solitaire`."""

from random import Random
from typing import Annotated

import typer

from engine.checkers.board import MARBLES
from engine.checkers.game import Game
from engine.checkers.rules import Position
from engine.checkers.ruleset import Corners, Jumps, Ruleset
from harness.checkers.matches import play_out
from harness.checkers.players import HELP, seated


def solitaire(
    player: Annotated[str, typer.Argument(help=HELP)] = "master",
    corners: Corners = Corners.OPEN,
    jumps: Jumps = Jumps.ADJACENT,
    marbles: int = MARBLES,
) -> None:
    """Search afresh for each move, as the bot does for a hint."""
    start = Position.start(1, Ruleset(corners, jumps, marbles))
    with seated(player) as seat:
        game = play_out(Game.begin(start), {1: seat}, Random(0))
    print(f"{len(game.turns)} moves, leaving a distance of {game.position.distance(1)}:")
    print(*(turn.move for turn in game.turns))
    print(seat.costs())


if __name__ == "__main__":
    typer.run(solitaire)
