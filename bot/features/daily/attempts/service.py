"""The daily puzzles: one of each kind a day, the same for everyone on this bot."""

from collections.abc import Callable, Mapping
from datetime import date
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.core import names, servers
from bot.core.request import Request
from bot.core.service import Resources, Service, reads, writes
from bot.core.zones import LAST_ZONE, ONE_DAY, date_in, moment_in
from bot.features.daily.attempts import days, marks, records, store
from bot.features.daily.attempts.state import Daily, DailyAttempt, P, PuzzleKind, PuzzleState
from bot.features.daily.post import store as posts
from engine.errors import Refusal


class Unsolved(NamedTuple):
    daily: Daily[Any]
    is_set_aside: bool
    """Whether they have said, since they last touched it, that `/guess` is for the channel."""


class DailyService(Service):
    def __init__(self, resources: Resources, kinds: Mapping[str, PuzzleKind[Any]]) -> None:
        super().__init__(resources)
        self.kinds = kinds
        """By mode."""

    @reads
    def today(self, db: Connection, request: Request) -> date:
        return days.today(db, request, self._clock.now())

    @reads
    def due(self, db: Connection, request: Request, kind: PuzzleKind[Any]) -> Daily[Any]:
        """Today's puzzle, unless yesterday's is unfinished and today's has not been opened."""
        return _due(db, request.user_id, Daily(days.today(db, request, self._clock.now()), kind))

    @reads
    def in_progress(self, db: Connection, request: Request) -> list[Unsolved]:
        """The attempts that someone can go on with, the likeliest first."""
        now = self._clock.now()
        unsolved = store.unsolved(db, request.user_id, since=date_in(LAST_ZONE, now) - ONE_DAY)
        if not unsolved:  # as for nearly every `/guess`
            return []
        today, found = days.today(db, request, now), []
        for row in unsolved:
            due = _due(db, request.user_id, Daily(today, self.kinds[row["mode"]]))
            # One that takes guesses is open for them from the start.
            if row["day"] == due.day.isoformat() and (row["has_begun"] or due.kind.is_guessed):
                found.append(Unsolved(due, bool(row["is_set_aside"])))
        return found

    @reads
    def playable(self, db: Connection, request: Request, daily: Daily[Any]) -> Daily[Any]:
        """The puzzle that a button was drawn for, or today's once that one is past playing."""
        today = days.today(db, request, self._clock.now())
        if daily.day == today - ONE_DAY and _is_unfinished(db, request.user_id, daily):
            return daily
        return Daily(today, daily.kind)

    @writes
    def set_aside(self, db: Connection, request: Request, daily: Daily[Any]) -> None:
        store.set_aside(db, request.user_id, daily)

    async def play(
        self, request: Request, daily: Daily[P], step: Callable[[P], P] | None = None
    ) -> DailyAttempt[P]:
        """Open someone's one attempt at a puzzle, and take a step in it unless it is over."""
        return await self._database.write(self._play, request, daily, step)

    def before_forgetting(self, db: Connection, user_id: int) -> None:
        marks.leave_for(db, user_id, self._clock.now())
        posts.note_change(db, user_id, since=date.min)

    def _play(
        self, db: Connection, request: Request, daily: Daily[P], step: Callable[[P], P] | None
    ) -> DailyAttempt[P]:
        user_id, now = request.user_id, self._clock.now()
        today = days.today(db, request, now)
        stored = store.attempt(db, user_id, daily) or store.StoredAttempt(None, None, None)
        is_revealed = stored.revealed_on is not None
        before = daily.kind.read(store.secret(db, daily), stored.progress, is_revealed=is_revealed)
        state = before
        if not before.is_over:
            _check_open(db, user_id, daily, today)
            state = step(before) if step else before
            self._save(db, request, daily, state, today)

        is_new_to_server = state.stored is not None and _join_server(db, request)
        if state.stored != before.stored:
            posts.note_play(db, user_id)
        has_just_ended = state.is_over and not before.is_over
        if has_just_ended or (state.is_over and is_new_to_server):
            posts.note_finish(db, request, daily.day, solved=state.solved_in is not None)
        return self._attempt(db, request, daily, state, today)

    def _save(
        self, db: Connection, request: Request, daily: Daily[P], state: P, today: date
    ) -> None:
        user_id, now = request.user_id, self._clock.now()
        store.save(db, user_id, daily, state.stored, now)
        daily.kind.note(db, user_id, state)
        if state.solved_in:
            points = records.points_for(daily.kind.as_guesses(state.solved_in))
            store.note_solved(db, user_id, daily, state.solved_in, points)
            zone = days.zone_of(db, user_id, request.server_id)
            records.add_solve(db, user_id, daily.day, zone, now)
        elif state.is_over:
            store.note_revealed(db, user_id, daily, today)

    def _attempt(
        self, db: Connection, request: Request, daily: Daily[P], state: P, today: date
    ) -> DailyAttempt[P]:
        user_id, server_id = request.user_id, request.server_id
        zone = days.zone_of(db, user_id, server_id)
        streak, standing = 0, None
        if state.solved_in and (record := records.record(db, user_id, zone, self._clock.now())):
            streak = record.streak
        if state.solved_in and server_id:
            standing = store.standing(db, server_id, daily, state.solved_in)
        missed = [
            (Daily(day, self.kinds[mode]), secret)
            for day, mode, secret in store.missed(db, user_id, today)
        ]
        for earlier, _secret in missed:
            store.note_revealed(db, user_id, earlier, today)
        next_at = moment_in(zone, today + ONE_DAY)
        return DailyAttempt(daily, state, today, next_at, streak, standing, missed)

    @reads
    def unfinished(self, db: Connection, request: Request, daily: Daily[Any]) -> PuzzleState | None:
        """Where someone stands with a puzzle that they have opened and can still play."""
        stored = store.attempt(db, request.user_id, daily)
        if stored is None or stored.solved_in or stored.revealed_on:
            return None
        if daily.day < days.today(db, request, self._clock.now()) - ONE_DAY:
            return None
        state: PuzzleState = daily.kind.read(
            store.secret(db, daily), stored.progress, is_revealed=False
        )
        return state


def _check_open(db: Connection, user_id: int, daily: Daily[Any], today: date) -> None:
    # With no step in it, yesterday's can only be reached by a form opened before midnight.
    if not today - ONE_DAY <= daily.day <= today + ONE_DAY:
        raise Refusal("That puzzle's day is over. `/daily` has today's.")
    if marks.exists(db, user_id, daily):
        raise Refusal("You have had your attempt at today's puzzle. Come back tomorrow.")


def _join_server(db: Connection, request: Request) -> bool:
    """Put someone on this server's leaderboards, and say whether they are new to them."""
    if request.server_id is None:
        return False
    names.remember(db, request.server_id, request.names)
    return servers.add_members(db, request.server_id, [request.user_id]) > 0


def _due(db: Connection, user_id: int, todays: Daily[Any]) -> Daily[Any]:
    yesterdays = Daily(todays.day - ONE_DAY, todays.kind)
    has_opened_todays = store.attempt(db, user_id, todays) is not None
    if not has_opened_todays and _is_unfinished(db, user_id, yesterdays):
        return yesterdays
    return todays


def _is_unfinished(db: Connection, user_id: int, daily: Daily[Any]) -> bool:
    stored = store.attempt(db, user_id, daily)
    return stored is not None and stored.is_unfinished
