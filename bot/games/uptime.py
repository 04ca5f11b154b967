"""Keeps games' clocks and streaks fair: time counts only while people can reach the bot."""

import sqlite3
from collections import defaultdict
from datetime import date, datetime, timedelta, tzinfo
from math import inf
from sqlite3 import Connection

from bot.core.clock import moment
from bot.core.service import Service, reads, writes_unsynced
from bot.core.zones import ONE_DAY, date_in, moment_in
from bot.games import timers

_NEGLIGIBLE = timedelta(seconds=10)
"""Lost time that is not worth rewriting every running game for."""
_SHORTEST_OUTAGE = timedelta(minutes=5)
"""Anything shorter is an ordinary restart, and is not recorded."""
_DOWN_FOR_THE_DAY = timedelta(hours=1)
"""People play at their own hour, so this much lost time can cost someone a day."""
_HEARTBEAT_SECONDS = 30
"""A crash is taken to date from the last beat, which favours the players."""
_SWEEP_SECONDS = 60 * 60
"""How often to look for turns that were timed during a jump too brief to have been noticed."""


class Uptime(Service):
    """Compares the time that the bot has served with the time that the calendar says has passed.

    They differ after a restart, an outage, a sleep of the machine or a jump of its clock, and all
    four are mended in the same way.
    """

    _down_since: datetime | None = None
    _put_back_from: datetime | None = None
    """What the calendar said before it last jumped back. Catching up with that is no outage."""

    async def start(self) -> None:
        """Make up for the time since the bot last ran."""
        self._checked_at = await self._last_heartbeat() or self._clock.now()
        self._checked_steady = self._next_check = self._clock.steady()
        self._beat_steady = self._swept_steady = -inf
        await self.check()

    async def stop(self) -> None:
        if self._down_since is None:
            await self._database.write(_note_heartbeat, self._clock.now())

    def expect_check_in(self, seconds: float) -> None:
        """Count time as served until the next check is due. Any later, and the bot was frozen."""
        self._next_check = self._clock.steady() + seconds

    def note_outage(self) -> None:
        self._down_since = self._down_since or self._clock.now()

    async def check(self) -> timedelta:
        """End any outage, move every deadline by the time that was lost, and return that time."""
        steady, now = self._clock.steady(), self._clock.now()
        served = timedelta(seconds=min(steady, self._next_check) - self._checked_steady)
        since = self._down_since or self._checked_at + served
        sweeps = abs(now - since) > _NEGLIGIBLE or steady >= self._swept_steady + _SWEEP_SECONDS
        if sweeps or steady >= self._beat_steady + _HEARTBEAT_SECONDS:
            try:
                await self._beat(since, sweeps=sweeps)
            except sqlite3.Error:  # then nobody can have played since the last check
                self._down_since = self._down_since or self._checked_at
                raise
            self._beat_steady = steady
            if sweeps:
                self._swept_steady = steady
        self._checked_at, self._checked_steady, self._next_check = now, steady, steady
        self._down_since = None
        return now - since

    @reads
    def _last_heartbeat(self, db: Connection) -> datetime | None:
        [(seconds,)] = db.execute("SELECT alive_at FROM uptime")
        return moment(seconds) if seconds else None

    @writes_unsynced
    def _beat(self, db: Connection, since: datetime, *, sweeps: bool) -> None:
        now = self._clock.now()
        if now - since > _NEGLIGIBLE:
            timers.postpone_all(db, since, now)
        if since - now > _NEGLIGIBLE:
            self._put_back_from = since
        elif self._put_back_from and since < self._put_back_from < now + _NEGLIGIBLE:
            since = self._put_back_from
        if now - since >= _SHORTEST_OUTAGE:
            query = "INSERT INTO outages (started_at, ended_at) VALUES (?, ?)"
            db.execute(query, (since.timestamp(), now.timestamp()))
        if sweeps:
            timers.bring_back_from_future(db, now)
            # One that ends in the future was a jump of the clock, which has since been undone.
            db.execute("DELETE FROM outages WHERE ended_at > ?", ((now + ONE_DAY).timestamp(),))
        _note_heartbeat(db, now)


def days_down(db: Connection, zone: tzinfo, since: date) -> set[date]:
    """The days in a zone, from one onwards, on which the bot was down for an hour or more.

    An outage that runs on past midnight counts in full, since a puzzle can be finished after it.
    """
    outages = db.execute(
        "SELECT max(started_at, :since), ended_at FROM outages WHERE ended_at > :since",
        {"since": moment_in(zone, since).timestamp()},
    )
    lost = defaultdict[date, timedelta](timedelta)
    for started_at, ended_at in outages:
        start, end = moment(started_at), moment(ended_at)
        while start < end:
            day = date_in(zone, start)
            lost[day] += end - start
            start = moment_in(zone, day + ONE_DAY)
    return {day for day, time in lost.items() if time >= _DOWN_FOR_THE_DAY}


def _note_heartbeat(db: Connection, when: datetime) -> None:
    db.execute("UPDATE uptime SET alive_at = ?", (when.timestamp(),))
