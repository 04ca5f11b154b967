"""Detects when a player's own marbles, left at home, are about to win the game for a rival."""

from engine.checkers.board import STEPS_TO_GOAL, opposite
from engine.checkers.rules import EMPTY, Position

_FEW_HOLES = 4
_NEAR = 9
"""Steps from the far tip. One chain can carry a marble from there into the goal."""


def is_filling_rivals_goal(position: Position) -> bool:
    """Say whether the mover has marbles at home, and the rival is close to filling the rest."""
    player, rival = position.turn, opposite(position.turn)
    home = position.rules.home(player)
    owners = [position.cells[hole] for hole in home]
    needed = max(owners.count(EMPTY), 1)
    if rival not in position.playing or player not in owners or needed > _FEW_HOLES:
        return False
    steps = STEPS_TO_GOAL[rival]
    return (
        sum(hole not in home and steps[hole] <= _NEAR for hole in position.marbles(rival)) >= needed
    )
