"""Who gets served: each event once, and no one person so much that others wait."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial

import discord

from bot.core.i18n import _, speaking
from bot.core.service import Clock
from bot.ui import cards
from bot.ui.answering import tell
from bot.ui.overload import Overload
from bot.ui.replies import InteractionReply, Reply
from engine.errors import Refusal

MOST_AT_ONCE = 10
MOST_AT_ONCE_IN_ALL = 300
"""Past this, a quick refusal is kinder than a queue that only grows."""
MOST_IN_A_WINDOW = 1000
WINDOW = timedelta(minutes=5)
_EVENTS_REMEMBERED = 10_000
_SECONDS_TO_FINISH = 1


class Admission:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._seen: dict[int, None] = {}
        self._window_ends = datetime.min.replace(tzinfo=UTC)
        self._in_window: Counter[int] = Counter()
        self._in_progress: dict[int, set[asyncio.Task[object]]] = {}
        self._total_in_progress = 0
        self._overload = Overload(clock)
        self._is_closing = False
        self._warned: set[int] = set()
        self._with_long_job: set[int] = set()

    async def admits(self, interaction: discord.Interaction) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        if not self.is_new(interaction.id):
            return False
        if admitted := self._take_place(interaction.user.id):
            self._overload.add(interaction.response.is_done)
        else:
            reply = InteractionReply(interaction)
            with speaking(reply.language):
                await self._ask_to_wait(reply)
        return admitted

    async def admits_dm(self, message: discord.Message, reply: Reply) -> bool:
        """Replies to DMs count against Discord's limit on the whole bot, so warn only once."""
        user_id = message.author.id
        if not self.is_new(message.id):
            return False
        if not (admitted := self._take_place(user_id)) and user_id not in self._warned:
            self._warned.add(user_id)
            await self._ask_to_wait(reply)
        return admitted

    def is_new(self, snowflake: int) -> bool:
        """Whether this is the first sight of an id. Discord may deliver an event twice."""
        if snowflake in self._seen:
            return False
        self._seen[snowflake] = None
        if len(self._seen) > _EVENTS_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        return True

    @contextmanager
    def long_job(self, user_id: int) -> Iterator[None]:
        if user_id in self._with_long_job:
            raise Refusal("I'm still working on your last request. One at a time, please.")
        self._with_long_job.add(user_id)
        try:
            yield
        finally:
            self._with_long_job.remove(user_id)

    async def close(self) -> None:
        """Admit nobody more, and give those who are being served a moment to get their answer."""
        self._is_closing = True
        if tasks := set().union(*self._in_progress.values()):
            _finished, unfinished = await asyncio.wait(tasks, timeout=_SECONDS_TO_FINISH)
            for task in unfinished:
                task.cancel()

    @property
    def _is_swamped(self) -> bool:
        return self._total_in_progress >= MOST_AT_ONCE_IN_ALL or self._overload.is_overdue()

    def _take_place(self, user_id: int) -> bool:
        """Count one more event for someone, until the task that is handling it ends."""
        if self._clock() >= self._window_ends:
            self._window_ends = self._clock() + WINDOW
            self._in_window.clear()
            self._warned.clear()
        in_progress = self._in_progress.get(user_id, set())
        is_over = len(in_progress) >= MOST_AT_ONCE or self._in_window[user_id] >= MOST_IN_A_WINDOW
        if is_over or self._is_swamped or self._is_closing:
            return False
        task = asyncio.current_task()
        assert task is not None
        self._in_window[user_id] += 1
        self._total_in_progress += 1
        self._in_progress[user_id] = in_progress | {task}
        task.add_done_callback(partial(self._free_place, user_id))
        return True

    def _free_place(self, user_id: int, task: asyncio.Task[object]) -> None:
        self._total_in_progress -= 1
        if others := self._in_progress.pop(user_id) - {task}:
            self._in_progress[user_id] = others

    async def _ask_to_wait(self, reply: Reply) -> None:
        if self._is_closing:
            why = _("I'm shutting down. Please wait a little.")
        elif self._is_swamped:
            why = _("I have too much to do just now, so that didn't count. Please wait a little.")
        else:
            why = _("That's faster than I can fairly serve. Please wait a little.")
        await tell(reply, cards.notice(why))
