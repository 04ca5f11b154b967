"""The rules of a streak: what keeps it, what ends it, and which lengths are marked."""

from collections.abc import Set
from dataclasses import dataclass, replace
from datetime import date

from bot.core.zones import ONE_DAY

WEEK, MONTH, HUNDRED_DAYS, YEAR = 7, 30, 100, 365
MOST_FREE_MISSES = 2


@dataclass(frozen=True, slots=True)
class Streak:
    last_day: date
    """The last one that was solved."""
    length: int = 0
    """In days solved. A day that is missed and forgiven adds nothing."""
    best: int = 0
    free_misses: int = 0
    misses_used: int = 0
    """By the latest gap."""
    ended: int = 0
    """The length of the streak that the latest gap ended, if it did."""

    def on(self, day: date, days_down: Set[date]) -> "Streak":
        """How it stands on a day, if nothing has been solved since `last_day`."""
        if day <= self.last_day:
            return self
        missed = days_missed(self.last_day, day, days_down)
        if missed > self.free_misses:
            return Streak(self.last_day, best=self.best, ended=self.length)
        return replace(self, free_misses=self.free_misses - missed, misses_used=missed, ended=0)

    def with_solve(self, day: date) -> "Streak":
        length = self.length + 1
        free_misses = min(MOST_FREE_MISSES, self.free_misses + (length % WEEK == 0))
        best = max(self.best, length)
        return replace(self, last_day=day, length=length, best=best, free_misses=free_misses)

    def last_chance(self, days_down: Set[date]) -> date:
        """The last day on which a solve would keep it."""
        day = self.last_day + ONE_DAY
        while self.on(day + ONE_DAY, days_down).length:
            day += ONE_DAY
        return day


def days_missed(earlier: date, later: date, days_down: Set[date]) -> int:
    """Count the days between two, other than those on which the bot was down."""
    return max(0, (later - earlier).days - 1) - sum(earlier < day < later for day in days_down)


def is_milestone(length: int) -> bool:
    return length in (WEEK, MONTH, HUNDRED_DAYS) or (length > 0 and length % YEAR == 0)
