"""A kind of daily puzzle, a day's puzzle of that kind, and someone's attempt at it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from sqlite3 import Connection
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from bot.features.daily.attempts.streaks import Streak

POINTS_FOR_A_DAY = 5
BONUS_UNDER = 10
"""A day's best solve earns a point more for each guess under this."""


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
    """Whether it is a secret to guess. Otherwise it is in plain sight, and is worked out."""

    def is_lucky(self, solved_in: int | None) -> bool:
        """Whether a solve came at the first guess. It keeps a streak, but takes no place."""
        return self.is_guessed and solved_in == 1

    def points(self, solved_in: int) -> int:
        bonus = 0 if self.is_lucky(solved_in) else BONUS_UNDER - self.as_guesses(solved_in)
        return POINTS_FOR_A_DAY + max(0, bonus)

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
    is_practice: bool = False
    """Whether it is a past day's, which is being played for nothing."""

    @property
    def address(self) -> tuple[date, str, bool]:
        """The fields by which a button names it."""
        return self.day, self.kind.mode, self.is_practice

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
    streak: Streak | None = None
    standing: Standing | None = None
    """Their place in the server, once they have solved it."""
    missed: Sequence[tuple[Daily[Any], str]] = ()
    """Earlier puzzles that can no longer be played, with their secrets."""
    to_finish: Daily[Any] | None = None
    """A puzzle of yesterday's that they began in time, and can still finish."""
