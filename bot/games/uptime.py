"""Keeps games' clocks fair: they run only while people can reach the bot."""

import sqlite3
from datetime import datetime, timedelta
from math import inf
from sqlite3 import Connection

from bot.core.clock import moment
from bot.core.service import Service, reads, writes_unsynced
from bot.games import timers

_NEGLIGIBLE = timedelta(seconds=10)
"""Lost time that is not worth rewriting every running game for."""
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
        if sweeps:
            timers.bring_back_from_future(db, now)
        _note_heartbeat(db, now)


def _note_heartbeat(db: Connection, when: datetime) -> None:
    db.execute("UPDATE uptime SET alive_at = ?", (when.timestamp(),))
