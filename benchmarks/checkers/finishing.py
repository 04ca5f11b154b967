"""Whether the bot lets games against greedy stall: `python -m benchmarks.checkers.finishing`."""

from contextlib import ExitStack
from dataclasses import replace
from itertools import cycle, islice, product
from random import Random

import typer

from engine.checkers.board import MARBLES, Corner
from engine.checkers.game import Game
from engine.checkers.notation import write_position
from engine.checkers.ruleset import Corners, Jumps, Ruleset
from harness.checkers.matches import opening, play_out
from harness.checkers.players import seated

_PLAYERS = "beginner easy medium hard@3% master@0.2% " * 4 + "classic"
"""`classic` is by far the slowest, so it gets fewer of the games."""


def could_advance(game: Game, corner: Corner) -> bool:
    """Say whether a player could get closer than ever in two moves, with the others still."""
    position, record = replace(game.position, turn=corner), game.best_distances[corner]
    for move in position.legal_moves():
        after = replace(position.after(move), turn=corner)
        if after.distance(corner) - max(0, *map(after.advance, after.legal_moves())) < record:
            return True
    return False


def finishing(
    games: int = 1000,
    players: str = _PLAYERS,
    jumps: Jumps = Jumps.ADJACENT,
    marbles: int = MARBLES,
    seed: int = 0,
) -> None:
    """Play two-player games, cycling through the players, the corners rules and both seats."""
    stalled = at_fault = 0
    with ExitStack() as stack:
        greedy, *bots = (stack.enter_context(seated(name)) for name in ["greedy", *players.split()])
        for number, (corner, corners, bot) in enumerate(
            islice(cycle(product((1, 4), Corners, bots)), games)
        ):
            random = Random(f"{seed} {number}")
            start = opening(2, Ruleset(corners, jumps, marbles), random)
            game = play_out(start, {1: greedy, 4: greedy, corner: bot}, random)
            if game.outcome and game.outcome.stalled:
                stalled += 1
                at_fault += could_advance(game, corner)
                print(f"game {number}, {bot.name} in {corner}: {write_position(game.position)}")
    print(f"{games} games: {stalled} stalled, {at_fault} with the bot still able to advance")


if __name__ == "__main__":
    typer.run(finishing)
