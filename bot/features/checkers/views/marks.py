"""The one-character marks that tie a button to its place on the board."""

from engine.checkers.board import GRID, Hole
from engine.checkers.rules import Move, Position

# No I or O, which pass for digits.
_MARBLE_MARKS = "ABCDEFGHJK"
# A marble can reach 42 holes at most. The small letters are those unlike their capitals.
_HOLE_MARKS = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabdefghnqrt"


def marble_marks(position: Position) -> dict[Hole, str]:
    """Letter the mover's marbles in reading order."""
    return dict(zip(position.marbles(position.turn), _MARBLE_MARKS, strict=True))


def hole_marks(position: Position, start: Hole) -> dict[Hole, str]:
    """Number the holes that a marble can reach, so that 1 is always its longest advance."""
    ends = sorted(
        position.paths_from(start),
        key=lambda end: (-position.advance(Move(start, end)), GRID[end]),
    )
    return dict(zip(ends, _HOLE_MARKS, strict=False))
