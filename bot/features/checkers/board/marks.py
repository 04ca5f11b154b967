"""The one-character marks that tie a button to its place on the board."""

import re
import unicodedata

from engine.checkers.board import GRID, Hole
from engine.checkers.game import Game
from engine.checkers.puzzles import Attempt
from engine.checkers.rules import Move, Position
from engine.errors import Refusal

# No I or O, which pass for digits.
_MARBLE_MARKS = "ABCDEFGHJKLMNPQ"
# A marble can reach 42 holes at most. The small letters are those unlike their capitals.
_HOLE_MARKS = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabdefghnqrt"
_TAPS = re.compile(r"\W*([A-Za-z])(?:\W*(?:to\W+)?(\w))?\W*")


def marble_marks(game: Game | Attempt) -> dict[Hole, str]:
    """Letter the mover's marbles. Each keeps its letter, and its button, for the whole game."""
    mover, start = game.position.turn, game.turns[0].before if game.turns else game.position
    holes = list(start.marbles(mover))
    if start.players == (1, 4) and mover == 4:  # who sees the board the other way up
        holes.reverse()
    for turn in game.turns:
        if turn.player == mover:
            holes[holes.index(turn.path[0])] = turn.path[-1]
    return dict(zip(holes, _MARBLE_MARKS, strict=False))


def hole_marks(position: Position, start: Hole) -> dict[Hole, str]:
    """Number the holes that a marble can reach, so that 1 is always its longest advance."""
    ends = sorted(
        position.paths_from(start),
        key=lambda end: (-position.advance(Move(start, end)), GRID[end]),
    )
    return dict(zip(ends, _HOLE_MARKS, strict=False))


def read_taps(game: Game, text: str) -> Move | None:
    """Read a move typed as its two buttons, such as `A1`. One hole alone is never a move."""
    if (typed := _TAPS.fullmatch(unicodedata.normalize("NFKC", text))) is None:
        return None
    starts = {mark: hole for hole, mark in marble_marks(game).items()}
    if (letter := typed[1].upper()) not in starts:
        return None
    ends = {mark: hole for hole, mark in hole_marks(game.position, starts[letter]).items()}
    if not ends:
        raise Refusal("Marble {letter} can't move.", letter=letter)
    mark = typed[2] if typed[2] in ends else (typed[2] or "").upper()
    if mark not in ends:
        raise Refusal(
            "After marble {letter}, give the number of a hole, from 1 to {last}. "
            "Tap the marble to see them.",
            letter=letter,
            last=list(ends)[-1],
        )
    return Move(starts[letter], ends[mark])
