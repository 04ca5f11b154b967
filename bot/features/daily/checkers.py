"""The daily checkers puzzle. Its secret is a puzzle's number, and its count is of tries."""

import random
from dataclasses import dataclass
from datetime import date, datetime
from sqlite3 import Connection

from bot.core.request import Request
from bot.core.service import Service, reads, writes
from bot.core.zones import ONE_DAY, moment_in
from bot.features.daily import days, post_store, records, store
from bot.features.daily.service import check_open, join
from bot.features.daily.store import DailyCheckers, Standing
from bot.features.puzzles import store as practice
from bot.features.puzzles.state import Progress, Solving, Step
from engine.checkers import puzzles
from engine.checkers.puzzles import Difficulty
from engine.checkers.rules import Move


@dataclass(frozen=True, slots=True)
class CheckersAttempt:
    day: date
    today: date
    next_at: datetime
    solving: Solving
    streak: int
    standing: Standing | None


class DailyCheckersService(Service):
    @reads
    def today(self, db: Connection, request: Request) -> date:
        return days.today(db, request, self._clock())

    @reads
    def is_in_progress(self, db: Connection, request: Request) -> bool:
        return _is_unfinished(db, request.user_id, self._due(db, request))

    @writes
    def open(self, db: Connection, request: Request, day: date | None = None) -> CheckersAttempt:
        """By default today's, unless yesterday's is unfinished and today's has not been opened."""
        daily = DailyCheckers(day) if day else self._due(db, request)
        solving = self._load(db, request, daily)
        if solving.progress.revision and join(db, request) and solving.is_over:
            post_store.note_finish(db, request, daily.day, self._clock(), solved=solving.is_solved)
        return self._attempt(db, request, daily, solving)

    @writes
    def play(
        self, db: Connection, request: Request, day: date, revision: int, step: Step, move: Move
    ) -> CheckersAttempt:
        daily = DailyCheckers(day)
        before = self._load(db, request, daily)
        after = before.after(revision, step, move)
        if after is not before:
            self._save(db, request, daily, after)
        return self._attempt(db, request, daily, after)

    def _due(self, db: Connection, request: Request) -> DailyCheckers:
        today = DailyCheckers(days.today(db, request, self._clock()))
        yesterday = DailyCheckers(today.day - ONE_DAY)
        is_unfinished = _is_unfinished(db, request.user_id, yesterday)
        is_behind = is_unfinished and not store.has_begun(db, request.user_id, today)
        return yesterday if is_behind else today

    def _load(self, db: Connection, request: Request, daily: DailyCheckers) -> Solving:
        user_id, now = request.user_id, self._clock()
        solving = _stored(db, user_id, daily)
        if not (solving and solving.is_over):
            check_open(db, user_id, daily, days.today(db, request, now))
        if solving is None:
            number = int(store.secret(db, daily) or _draw(db, daily))
            store.save_attempt(db, user_id, daily, "", None, now)
            practice.note_seen(db, user_id, number, now)
            solving = Solving(puzzles.puzzle(number), Progress())
        return solving

    def _save(self, db: Connection, request: Request, daily: DailyCheckers, new: Solving) -> None:
        user_id, now = request.user_id, self._clock()
        solved_in = new.progress.tries if new.is_solved else None
        store.save_attempt(db, user_id, daily, new.progress.model_dump_json(), solved_in, now)
        join(db, request)
        post_store.note_play(db, user_id)
        if new.is_solved:
            records.add_solve(db, user_id, daily.day, days.zone_of(db, user_id, request.server_id))
        elif new.is_over:
            store.reveal(db, user_id, daily, days.today(db, request, now))
        if new.is_over:
            post_store.note_finish(db, request, daily.day, now, solved=new.is_solved)

    def _attempt(
        self, db: Connection, request: Request, daily: DailyCheckers, solving: Solving
    ) -> CheckersAttempt:
        today, server_id = days.today(db, request, self._clock()), request.server_id
        next_at = moment_in(days.zone_of(db, request.user_id, server_id), today + ONE_DAY)
        record, standing = records.record(db, request.user_id), None
        if server_id and solving.is_solved:
            standing = store.standing(db, server_id, daily, solving.progress.tries)
        streak = record.streak if record else 0
        return CheckersAttempt(daily.day, today, next_at, solving, streak, standing)


def _stored(db: Connection, user_id: int, daily: DailyCheckers) -> Solving | None:
    if (text := store.attempt(db, user_id, daily)) is None:
        return None
    puzzle = puzzles.puzzle(int(store.secret(db, daily) or ""))
    return Solving(puzzle, Progress.model_validate_json(text or "{}"))


def _is_unfinished(db: Connection, user_id: int, daily: DailyCheckers) -> bool:
    solving = _stored(db, user_id, daily)
    return bool(solving and solving.progress.revision and not solving.is_over)


def _draw(db: Connection, daily: DailyCheckers) -> int:
    """Of the medium ones not yet used, one that the fewest people have had for practice."""
    cycle, used = store.used_secrets(db, daily)
    every, times = puzzles.numbers(Difficulty.MEDIUM), practice.times_given(db)
    unused = [number for number in every if str(number) not in used]
    number = min(unused or every, key=lambda number: (times[number], random.random()))
    store.set_secret(db, daily, str(number), cycle if unused else cycle + 1)
    return number
