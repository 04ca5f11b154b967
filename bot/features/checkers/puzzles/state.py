"""Where someone stands with a puzzle."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel

from engine.checkers.puzzles import Attempt, Puzzle
from engine.checkers.rules import Move


class Progress(BaseModel, frozen=True):
    revision: int = 0
    line: tuple[Move, ...] = ()
    tries: int = 1
    """One more for each miss, each line left unfinished and each hint."""
    has_hint: bool = False
    is_shown: bool = False


@dataclass(frozen=True)
class Solving:
    puzzle: Puzzle
    progress: Progress

    @cached_property
    def attempt(self) -> Attempt:
        return self.puzzle.attempt(self.progress.line)

    @property
    def is_solved(self) -> bool:
        return self.attempt.is_solved and not self.progress.is_shown

    @property
    def is_over(self) -> bool:
        return self.attempt.is_solved

    @property
    def is_missed(self) -> bool:
        return self.attempt.is_over and not self.is_over

    @property
    def is_clean(self) -> bool:
        return self.progress.tries == 1 and not self.progress.is_shown

    @property
    def next_in_solution(self) -> Move | None:
        """The stored solution's next move, or None once the line has left it."""
        line, solution = self.progress.line, self.puzzle.solution
        is_on_it = line == solution[: len(line)] and not self.is_over
        return solution[len(line)] if is_on_it else None

    def after(self, move: Move) -> "Solving":
        attempt, tries = self.attempt.play(move), self.progress.tries
        is_miss = attempt.is_over and not attempt.is_solved
        return self._with(line=attempt.line, tries=tries + 1 if is_miss else tries)

    def started_over(self) -> "Solving":
        """Back at the first move. That costs a try, unless a miss just has."""
        tries = self.progress.tries
        return self._with(line=(), tries=tries if self.is_missed else tries + 1)

    def with_hint(self) -> "Solving":
        kept = self.progress.line if self.next_in_solution else ()
        return self._with(line=kept, tries=self.progress.tries + 1, has_hint=True)

    def with_solution(self) -> "Solving":
        return self._with(line=self.puzzle.solution, is_shown=True)

    def _with(self, **changes: object) -> "Solving":
        changes = {"revision": self.progress.revision + 1, "has_hint": False} | changes
        return Solving(self.puzzle, self.progress.model_copy(update=changes))
