"""The three lessons. Each is a tiny puzzle, from the opening of one game."""

from functools import reduce
from typing import NamedTuple

from engine.checkers.notation import read_path
from engine.checkers.puzzles import Difficulty, Puzzle, moving_again
from engine.checkers.rules import Move, Position
from engine.errors import N_

_OPENING = tuple(Move(*read_path(move)) for move in ("n3-m8", "n1-l8", "o1-k7", "k7-j6", "q1-i5"))


class Lesson(NamedTuple):
    title: str
    teaching: str
    puzzle: Puzzle


def _puzzle(first: int, moves: int, gain: int) -> Puzzle:
    position = reduce(moving_again, _OPENING[:first], Position.start())
    return Puzzle(position, Difficulty.EASY, _OPENING[first : first + moves], gain)


LESSONS = (
    Lesson(
        N_("A step"),
        N_("Race your marbles to the far corner. A marble can step to any empty hole beside it."),
        _puzzle(first=0, moves=1, gain=1),
    ),
    Lesson(
        N_("A chain"),
        N_(
            "A marble can hop over any neighbour into the empty hole behind, and hop again. "
            "The whole chain is one move."
        ),
        _puzzle(first=2, moves=1, gain=4),
    ),
    Lesson(
        N_("A ladder"),
        N_(
            "Marbles with gaps between them make a ladder. Put the last rung in place, "
            "and then climb it from the back."
        ),
        _puzzle(first=3, moves=2, gain=9),
    ),
)
