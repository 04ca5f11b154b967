"""Wakes for each deadline, reminder and job. While people cannot reach the bot, no clock runs."""

import asyncio
from datetime import datetime, timedelta

import discord
from discord import utils
from discord.ext import commands, tasks

from bot.games.deadlines import Call, Deadlines
from bot.games.retention import Retention
from bot.ui.cog import BaseCog, Services
from bot.ui.incidents import UNKNOWN_CHANNEL, unattended

_SOON = timedelta(seconds=30)
"""No timer is set for sooner than this, so a round this long after any activity misses none."""
_SHORTEST_WAIT = timedelta(seconds=1)
_LONGEST_WAIT = timedelta(days=1)
_WORTH_REDRAWING = timedelta(minutes=15)
"""After a shorter outage, only deadlines as near as this are redrawn."""


class Scheduler(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._deadlines = Deadlines(services.resources, services.games)
        self._retention = Retention(services.resources, services.games)
        self._jobs = services.jobs
        self._shards_down: dict[int, datetime] = {}
        self._was_active = False
        self._unshown = timedelta()
        """How far the deadlines have moved since their messages were drawn."""
        self._was_out = True
        """Whether nothing has worked since the last round that did: at first, or after a fault."""

    async def cog_load(self) -> None:
        await self._forgive()

    async def cog_unload(self) -> None:
        self._rounds.cancel()
        self._redraw.cancel()
        if not (self._shards_down or self._was_out):
            with unattended():
                await self._deadlines.note_alive()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._rounds.is_running():
            self._rounds.start()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.setdefault(shard_id, utils.utcnow())

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def on_shard_up(self, shard_id: int) -> None:
        if since := self._shards_down.get(shard_id):
            with unattended():
                await self._forgive(since)
            self._shards_down.pop(shard_id, None)

    @commands.Cog.listener("on_interaction")
    @commands.Cog.listener("on_guild_remove")
    async def on_activity(self, _: object) -> None:
        """It may have set a timer that the next round, as planned, would be late for."""
        self._was_active = True
        planned = self._rounds.next_iteration
        if planned and planned > utils.utcnow() + _SOON:
            self._plan(utils.utcnow() + _SOON)

    @tasks.loop(seconds=_SOON.total_seconds())
    async def _rounds(self) -> None:
        next_round = utils.utcnow() + _SOON
        if not self._shards_down:
            with unattended():
                await self._account_for_time()
                rung = await asyncio.gather(*map(self._ring, await self._deadlines.due()))
                for job in self._jobs:
                    await job.run_if_due()
                if any(rung) or not rung:  # or those that keep failing would make a tight loop
                    needed = await self._next_due()
                    next_round = min(needed, next_round) if self._was_active else needed
        if self._unshown and not self._redraw.is_running():
            self._redraw.start(self._unshown)
            self._unshown = timedelta()
        self._was_active = False
        self._plan(max(next_round, utils.utcnow() + _SHORTEST_WAIT))

    @tasks.loop(count=1)
    async def _redraw(self, moved_by: timedelta) -> None:
        """One at a time, to leave Discord's allowance to the people who are playing."""
        async for row in self._deadlines.with_deadlines_shown(
            None if moved_by > _WORTH_REDRAWING else moved_by + _WORTH_REDRAWING
        ):
            await self.presenter.refresh(row)

    async def _next_due(self) -> datetime:
        moments = [await self._deadlines.next_due(), *[await job.next_due() for job in self._jobs]]
        return min(filter(None, moments), default=utils.utcnow() + _LONGEST_WAIT)

    async def _account_for_time(self) -> None:
        was_out, self._was_out = self._was_out, True
        # A round is late if the machine has slept.
        await self._forgive(None if was_out else self._this_round())
        await self._deadlines.note_alive()
        self._was_out = False

    async def _ring(self, game_id: int) -> bool:
        """Say whether the game is no longer due."""
        is_rung = False
        with unattended():
            call, is_rung = await self._deadlines.ring(game_id), True
            if call:
                await self._deliver(call)
            await self.presenter.catch_up([game_id])
        return is_rung

    async def _deliver(self, call: Call) -> None:
        try:
            await self.presenter.call(call.state, is_reminder=call.is_reminder)
        except discord.NotFound as error:
            if error.code != UNKNOWN_CHANNEL:  # as when it went while the bot was down
                raise
            await self._retention.note_channel_deleted(call.state.row.channel_id)

    async def _forgive(self, since: datetime | None = None) -> None:
        self._unshown += await self._deadlines.make_up_for_downtime(since)

    def _this_round(self) -> datetime:
        """When the latest round was planned for. The loop counts its interval from then."""
        following = self._rounds.next_iteration or utils.utcnow()
        return following - timedelta(seconds=self._rounds.seconds or 0)

    def _plan(self, moment: datetime) -> None:
        self._rounds.change_interval(seconds=(moment - self._this_round()).total_seconds())
