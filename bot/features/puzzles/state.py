"""Where someone stands with a puzzle, and what each button does to that."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from pydantic import BaseModel

from engine.checkers.puzzles import Attempt, Puzzle
from engine.checkers.rules import Move

Step: TypeAlias = Literal["look", "pick", "move", "retry", "hint", "ask", "show"]
"""`look` and `pick` change nothing, nor does `ask`, which comes before `show`."""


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
        """None once the line has left the stored one."""
        line, solution = self.progress.line, self.puzzle.solution
        is_on_it = line == solution[: len(line)] and not self.is_over
        return solution[len(line)] if is_on_it else None

    def after(self, revision: int, step: Step, move: Move) -> "Solving":
        """A button that was drawn for another revision does nothing."""
        line, tries = self.progress.line, self.progress.tries
        if revision != self.progress.revision or self.is_over:
            return self
        match step:
            case "move":
                attempt = self.attempt.play(move)
                is_miss = attempt.is_over and not attempt.is_solved
                return self._with(line=attempt.line, tries=tries + is_miss)
            case "retry":
                return self._with(line=(), tries=tries + (not self.is_missed))
            case "hint":
                kept = line if self.next_in_solution else ()
                return self._with(line=kept, tries=tries + 1, has_hint=True)
            case "show":
                return self._with(line=self.puzzle.solution, is_shown=True)
        return self

    def _with(self, **changes: object) -> "Solving":
        changes = {"revision": self.progress.revision + 1, "has_hint": False} | changes
        return Solving(self.puzzle, self.progress.model_copy(update=changes))
