"""The basis of the one-tap moves and of Finish: the longest moves, and when a game is a race."""

from engine.checkers.board import GRID, STEPS_TO_GOAL, Hole
from engine.checkers.rules import Move, Position

_CENTRE_COLUMN = GRID[0][1]


def longest_moves(position: Position, most: int) -> list[Move]:
    """List the longest moves forward, each to a different hole. Ties go to the hindmost marble."""
    steps = STEPS_TO_GOAL[position.turn]

    def order(move: Move) -> tuple[int, int, int]:
        return -position.advance(move), -steps[move.start], abs(GRID[move.end][1] - _CENTRE_COLUMN)

    by_end: dict[Hole, Move] = {}
    for move in sorted(position.legal_moves(), key=order):
        if position.advance(move) > 0:
            by_end.setdefault(move.end, move)
    return list(by_end.values())[:most]


def have_passed(position: Position) -> bool:
    """Say whether there are two players, and neither has a marble behind one of the other's."""
    return len(position.players) == 2 and is_past_rivals(position, clearance=0)


def is_past_rivals(position: Position, clearance: int) -> bool:
    """Say whether the mover's last marble is so many steps past every marble still in play."""
    steps = STEPS_TO_GOAL[position.turn]
    least = max(steps[hole] for hole in position.marbles(position.turn)) + clearance
    rivals = (player for player in position.playing if player != position.turn)
    return all(steps[hole] >= least for rival in rivals for hole in position.marbles(rival))
