"""Decides which events to serve: each only once, and within per-person and overall limits."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import discord
from cachetools import LRUCache, TTLCache
from discord.app_commands import Cooldown

from bot.core.clock import Clock
from bot.core.i18n import _, use_language
from bot.ui import cards
from bot.ui.client import Interaction
from bot.ui.receiving.routing import tell
from bot.ui.sending.replies import InteractionReply, Reply
from engine.errors import Refusal

MAX_CONCURRENT_PER_USER = 10
MAX_CONCURRENT = 300
"""Past this, refusing quickly is better than letting the queue grow."""
OVERDUE_SECONDS = 0.6
"""Well short of Discord's three seconds, since later arrivals wait longer."""
MAX_OVERDUE = 30
"""More than a few users' slow requests could explain."""
MAX_PER_WINDOW = 1000
WINDOW_SECONDS = 5 * 60
_MAX_REMEMBERED = 20_000
_SECONDS_TO_FINISH = 1


class LongJobs:
    def __init__(self) -> None:
        self._busy: set[int] = set()

    @contextmanager
    def one_for(self, user_id: int) -> Iterator[None]:
        if user_id in self._busy:
            raise Refusal("I'm still working on your last request. One at a time, please.")
        self._busy.add(user_id)
        try:
            yield
        finally:
            self._busy.remove(user_id)


class _Event(NamedTuple):
    user_id: int
    arrived_at: float
    is_acknowledged: Callable[[], bool]


class Admission:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._seen = LRUCache[int, bool](_MAX_REMEMBERED)
        self._allowances = TTLCache[int, Cooldown](_MAX_REMEMBERED, WINDOW_SECONDS, clock.steady)
        self._warned = TTLCache[int, bool](_MAX_REMEMBERED, WINDOW_SECONDS, clock.steady)
        self._in_progress: dict[asyncio.Task[object], _Event] = {}
        self._is_closing = False

    async def admits(self, interaction: Interaction) -> bool:
        """Return whether to serve an interaction, and tell the user if not."""
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        if not self._is_new(interaction.id):
            return False
        if not (admitted := self._try_admit(interaction.user.id, interaction.response.is_done)):
            reply = InteractionReply(interaction)
            with use_language(reply.language):
                await self._ask_to_wait(reply)
        return admitted

    async def admits_message(self, message: discord.Message, reply: Reply) -> bool:
        """Return whether to serve a message. Refusing costs a request, so a user is told once."""
        user_id = message.author.id
        if not self._is_new(hash((message.id, message.edited_at))):
            return False
        admitted = self._try_admit(user_id, lambda: True)  # a message has no deadline
        if not admitted and user_id not in self._warned:
            self._warned[user_id] = True
            await self._ask_to_wait(reply)
        return admitted

    async def close(self) -> None:
        """Stop admitting events, and give those in progress a moment to finish."""
        self._is_closing = True
        if tasks := set(self._in_progress):
            _finished, unfinished = await asyncio.wait(tasks, timeout=_SECONDS_TO_FINISH)
            for task in unfinished:
                task.cancel()

    @property
    def _is_overloaded(self) -> bool:
        """Whether too many responses are late. A safe length of queue varies by machine."""
        cutoff, events = self._clock.steady() - OVERDUE_SECONDS, self._in_progress.values()
        overdue = sum(each.arrived_at <= cutoff and not each.is_acknowledged() for each in events)
        return len(events) >= MAX_CONCURRENT or overdue > MAX_OVERDUE

    def _try_admit(self, user_id: int, is_acknowledged: Callable[[], bool]) -> bool:
        """Count an event against the limits until its task ends, or return False."""
        theirs = sum(event.user_id == user_id for event in self._in_progress.values())
        if theirs >= MAX_CONCURRENT_PER_USER or self._is_overloaded or self._is_closing:
            return False
        allowance = self._allowances.setdefault(user_id, Cooldown(MAX_PER_WINDOW, WINDOW_SECONDS))
        if allowance.update_rate_limit(self._clock.steady()) is not None:
            return False
        task = asyncio.current_task()
        assert task is not None
        self._in_progress[task] = _Event(user_id, self._clock.steady(), is_acknowledged)
        task.add_done_callback(self._in_progress.pop)
        return True

    def _is_new(self, snowflake: int) -> bool:
        """Return whether an id is new. Discord may deliver an event twice."""
        is_new = snowflake not in self._seen
        self._seen[snowflake] = True
        return is_new

    async def _ask_to_wait(self, reply: Reply) -> None:
        if self._is_closing:
            why = _("I'm shutting down. Please try again in a moment.")
        elif self._is_overloaded:
            why = _("I'm too busy, so that didn't count. Please try again in a moment.")
        else:
            why = _("You're going too fast. Please try again in a moment.")
        await tell(reply, cards.notice(why))
