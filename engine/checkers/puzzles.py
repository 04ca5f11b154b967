"""The shipped puzzles, in which one player moves several times running."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, reduce
from pathlib import Path
from typing import Any, Self

from engine.checkers.board import Hole
from engine.checkers.game import Turn
from engine.checkers.notation import read_path, read_position, write_position
from engine.checkers.rules import IllegalMove, Move, Position
from engine.errors import ProtocolError

PUZZLES_FILE = Path(__file__).parent / "data" / "puzzles.jsonl"


class Kind(StrEnum):
    LEAP = "leap"
    FINISH = "finish"


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position
    difficulty: Difficulty
    solution: tuple[Move, ...]
    """One of the lines that meet the target."""
    gain: int | None = None
    """How far a `leap` must lower the distance. Without it, the target is to win."""

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        return cls(
            read_position(record["position"]),
            Difficulty(record["difficulty"]),
            tuple(Move(*read_path(move)) for move in record["solution"]),
            record.get("gain"),
        )

    def record(self) -> dict[str, Any]:
        """Return the form in which it is stored, and which the protocol serves."""
        return {
            "position": write_position(self.position),
            "kind": self.kind,
            "moves": self.moves,
            **({} if self.gain is None else {"gain": self.gain}),
            "difficulty": self.difficulty,
            "solution": list(map(str, self.solution)),
        }

    @property
    def kind(self) -> Kind:
        return Kind.FINISH if self.gain is None else Kind.LEAP

    @property
    def moves(self) -> int:
        return len(self.solution)

    def attempt(self, moves: Iterable[Sequence[Hole]] = ()) -> "Attempt":
        return reduce(Attempt.play, moves, Attempt(self, self.position))


@dataclass(frozen=True, slots=True)
class Attempt:
    puzzle: Puzzle
    position: Position
    turns: tuple[Turn, ...] = ()

    @property
    def line(self) -> tuple[Move, ...]:
        return tuple(turn.move for turn in self.turns)

    @property
    def gained(self) -> int:
        return sum(turn.before.advance(turn.move) for turn in self.turns)

    @property
    def is_solved(self) -> bool:
        if self.puzzle.gain is None:
            return self.position.has_won(self.position.turn)
        return self.gained >= self.puzzle.gain

    @property
    def is_over(self) -> bool:
        return self.is_solved or len(self.turns) == self.puzzle.moves

    def play(self, holes: Sequence[Hole]) -> "Attempt":
        """Make a move, given by its ends or its whole path. Raises `IllegalMove`."""
        if self.is_over:
            raise IllegalMove("The game is over.")
        turn = Turn(self.position, self.position.checked_path(holes))
        return Attempt(self.puzzle, moving_again(self.position, turn.move), (*self.turns, turn))


def moving_again(position: Position, move: Move) -> Position:
    """Make a legal move, and keep the turn."""
    return replace(position.after(move), turn=position.turn)


def puzzle(number: int) -> Puzzle:
    """Look up a puzzle by its number, counted from 1."""
    records = _records()
    if not 1 <= number <= len(records):
        raise ProtocolError(f"The puzzles are numbered from 1 to {len(records)}.")
    return Puzzle.from_record(records[number - 1])


@cache
def numbers(difficulty: Difficulty | None = None) -> tuple[int, ...]:
    return tuple(
        number
        for number, record in enumerate(_records(), start=1)
        if difficulty in (None, record["difficulty"])
    )


@cache
def _records() -> list[dict[str, Any]]:
    return list(map(json.loads, PUZZLES_FILE.read_text(encoding="utf-8").splitlines()))
