"""The daily puzzles: one of each kind a day, the same for everyone on this bot."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.core import names, servers
from bot.core.clock import moment
from bot.core.request import Request
from bot.core.service import Resources, Service, reads, writes
from bot.core.zones import LAST_ZONE, ONE_DAY, date_in, moment_in
from bot.features.daily.attempts import days, marks, practice, records, store
from bot.features.daily.attempts.state import Daily, DailyAttempt, P, PuzzleKind, PuzzleState
from bot.features.daily.post import store as posts
from engine.errors import Refusal

_PRACTICE_LEFT_AFTER = timedelta(minutes=30)


class Unsolved(NamedTuple):
    daily: Daily[Any]
    has_begun: bool
    is_set_aside: bool
    """Whether they have said, since they last touched it, that `/guess` is for the channel."""
    is_left: bool
    """Whether it is practice that they may have forgotten about."""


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
        """The attempts that someone can go on with, the one that they last looked at first."""
        user_id, now = request.user_id, self._clock.now()
        unsolved = store.unsolved(db, user_id, date_in(LAST_ZONE, now) - ONE_DAY, now)
        if not unsolved:  # as for nearly every `/guess`
            return []
        today, found = days.today(db, request, now), []
        for day, mode, is_practice, progress, touched_at in unsolved:
            daily = Daily(date.fromisoformat(day), self.kinds[mode], bool(is_practice))
            is_due = is_practice or daily == _due(db, user_id, Daily(today, daily.kind))
            # One that takes guesses is open for them from the start.
            if is_due and (progress or daily.kind.is_guessed):
                is_left = daily.is_practice and now - moment(touched_at) > _PRACTICE_LEFT_AFTER
                found.append(Unsolved(daily, progress is not None, touched_at is None, is_left))
        return found

    @reads
    def playable(self, db: Connection, request: Request, daily: Daily[Any]) -> Daily[Any]:
        """The puzzle that a button was drawn for, or today's once that one is past playing."""
        today = days.today(db, request, self._clock.now())
        if daily.is_practice or _can_be_finished(db, request.user_id, daily, today):
            return daily
        return Daily(today, daily.kind)

    @writes
    def of_day(self, db: Connection, request: Request, daily: Daily[Any]) -> Daily[Any]:
        """A chosen day's puzzle: the real one while that counts for them, or else as practice."""
        user_id, now = request.user_id, self._clock.now()
        today = days.today(db, request, now)
        if daily.day == today or _can_be_finished(db, user_id, daily, today):
            return daily
        practice.check_day(daily.day, today, now)
        if _is_unfinished(db, user_id, daily):  # so that no change of zone can reopen it
            store.note_revealed(db, user_id, daily, today)
        daily = replace(daily, is_practice=True)
        store.clear_finished_practice(db, user_id, daily)
        return daily

    @reads
    def unfinished(self, db: Connection, request: Request, daily: Daily[Any]) -> PuzzleState | None:
        """Where someone stands with a puzzle that they have opened and can still play."""
        stored = store.attempt(db, request.user_id, daily)
        if stored is None or stored.solved_in or stored.revealed_on:
            return None
        yesterday = days.today(db, request, self._clock.now()) - ONE_DAY
        if daily.day < yesterday and not daily.is_practice:
            return None
        state: PuzzleState = _read(db, request.user_id, daily, store.secret(db, daily))
        return state

    @writes
    def set_aside(self, db: Connection, request: Request, daily: Daily[Any]) -> None:
        store.set_aside(db, request.user_id, daily)

    @writes
    def claim_share(self, db: Connection, request: Request, daily: Daily[Any]) -> None:
        """Note that a result is on its way to this channel, unless it has been shared here."""
        if not store.note_shared(db, request.user_id, daily, request.channel_id):
            raise Refusal("You have already shared that here.")

    @writes
    def release_share(self, db: Connection, request: Request, daily: Daily[Any]) -> None:
        store.note_shared(db, request.user_id, daily, None)

    async def play(
        self, request: Request, daily: Daily[P], step: Callable[[P], P] | None = None
    ) -> DailyAttempt[P]:
        """Open someone's one attempt at a puzzle, and take a step in it unless it is over."""
        play = self._practise if daily.is_practice else self._play
        return await self._database.write(play, request, daily, step)

    def before_forgetting(self, db: Connection, user_id: int) -> None:
        marks.leave_for(db, user_id, self._clock.now())

    def _practise(
        self, db: Connection, request: Request, daily: Daily[P], step: Callable[[P], P] | None
    ) -> DailyAttempt[P]:
        user_id, now = request.user_id, self._clock.now()
        today = days.today(db, request, now)
        practice.check_day(daily.day, today, now)
        state = _read(db, user_id, daily, practice.secret(db, daily, now))
        if not state.is_over:
            state = step(state) if step else state
            store.save_practice(db, user_id, daily, state, now)
            if state.is_over and not state.solved_in:
                store.note_revealed(db, user_id, daily, today)
        zone = days.zone_of(db, user_id, request.server_id)
        return DailyAttempt(daily, state, today, moment_in(zone, today + ONE_DAY))

    def _play(
        self, db: Connection, request: Request, daily: Daily[P], step: Callable[[P], P] | None
    ) -> DailyAttempt[P]:
        user_id, now = request.user_id, self._clock.now()
        today = days.today(db, request, now)
        days.note_visit(db, request, today)
        state = before = _read(db, user_id, daily, store.secret(db, daily))
        if not before.is_over:
            _check_open(db, user_id, daily, today, now)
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
            store.note_solved(db, user_id, daily, state.solved_in)
            zone = days.zone_of(db, user_id, request.server_id)
            records.add_solve(db, user_id, daily.day, zone, now)
        elif state.is_over:
            store.note_revealed(db, user_id, daily, today)

    def _attempt(
        self, db: Connection, request: Request, daily: Daily[P], state: P, today: date
    ) -> DailyAttempt[P]:
        user_id, server_id, now = request.user_id, request.server_id, self._clock.now()
        zone = days.zone_of(db, user_id, server_id)
        streak = standing = None
        begun = store.unfinished_mode(db, user_id, today - ONE_DAY)
        to_finish = Daily(today - ONE_DAY, self.kinds[begun]) if begun else None
        if record := records.record(db, user_id, zone, now):
            streak = records.live_streak(db, record, zone, now)
        if state.solved_in and server_id:
            standing = store.standing(db, server_id, user_id, daily)
        missed = [
            (Daily(day, self.kinds[mode]), secret)
            for day, mode, secret in store.missed(db, user_id, today)
        ]
        for earlier, _secret in missed:
            store.note_revealed(db, user_id, earlier, today)
        next_at = moment_in(zone, today + ONE_DAY)
        return DailyAttempt(daily, state, today, next_at, streak, standing, missed, to_finish)


def _read(db: Connection, user_id: int, daily: Daily[P], secret: str) -> P:
    stored = store.attempt(db, user_id, daily) or store.StoredAttempt(None, None, None)
    return daily.kind.read(secret, stored.progress, is_revealed=stored.revealed_on is not None)


def _check_open(
    db: Connection, user_id: int, daily: Daily[Any], today: date, now: datetime
) -> None:
    # With no step in it, yesterday's can only be reached by a form opened before midnight. That
    # stops once the day can be practised, which shows its answer.
    is_current = abs(daily.day - today) <= ONE_DAY and now < days.ends_everywhere(daily.day)
    if not is_current and not _can_be_finished(db, user_id, daily, today):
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


def _can_be_finished(db: Connection, user_id: int, daily: Daily[Any], today: date) -> bool:
    """Whether a puzzle is yesterday's, and was begun in time."""
    return daily.day == today - ONE_DAY and _is_unfinished(db, user_id, daily)


def _is_unfinished(db: Connection, user_id: int, daily: Daily[Any]) -> bool:
    stored = store.attempt(db, user_id, daily)
    return stored is not None and stored.is_unfinished
