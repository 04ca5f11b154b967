"""A kind of daily puzzle, a day's puzzle of that kind, and someone's attempt at it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from sqlite3 import Connection
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar


class PuzzleState(Protocol):
    """Where someone stands with a puzzle."""

    @property
    def is_over(self) -> bool: ...

    @property
    def solved_in(self) -> int | None:
        """The guesses or the tries that it took, once it is solved."""

    @property
    def stored(self) -> str | None:
        """Its progress as JSON, or None until the first step."""


P = TypeVar("P", bound=PuzzleState)


class PuzzleKind(ABC, Generic[P]):
    """How one kind of puzzle is drawn, read, scored and named."""

    mode: str
    """What it is stored under, such as `digits` or `words-en`."""
    is_guessed: ClassVar[bool]
    """Whether its solves count towards a person's mean of guesses."""

    @abstractmethod
    def secrets(self) -> Sequence[str]: ...

    @abstractmethod
    def draw(self, db: Connection, unused: Sequence[str]) -> str: ...

    @abstractmethod
    def read(self, secret: str, stored: str | None, *, is_revealed: bool) -> P: ...

    @abstractmethod
    def as_guesses(self, solved_in: int) -> int:
        """What a solve counts as, for its points."""

    @abstractmethod
    def note(self, db: Connection, user_id: int, state: P) -> None:
        """Keep any records of its own, as an attempt is opened or takes a step."""

    @abstractmethod
    def name(self) -> str: ...

    @abstractmethod
    def title(self, day: date) -> str: ...

    @abstractmethod
    def count(self, solved_in: int) -> str:
        """Write a result, such as "4 guesses"."""

    @abstractmethod
    def answer(self, secret: str) -> str:
        """Write the answer, for someone who missed it."""


@dataclass(frozen=True, slots=True)
class Daily(Generic[P]):
    day: date
    kind: PuzzleKind[P]

    @property
    def key(self) -> dict[str, str]:
        return {"day": self.day.isoformat(), "mode": self.kind.mode}

    @property
    def title(self) -> str:
        return self.kind.title(self.day)


class Standing(NamedTuple):
    place: int
    solvers: int


@dataclass(frozen=True, slots=True)
class DailyAttempt(Generic[P]):
    daily: Daily[P]
    state: P
    today: date
    next_at: datetime
    """When the person's day ends."""
    streak: int
    standing: Standing | None
    """Their place in the server, once they have solved it."""
    missed: Sequence[tuple[Daily[Any], str]]
    """Earlier puzzles that can no longer be played, with their secrets."""
