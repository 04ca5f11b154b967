"""Sends each server's daily post, and keeps its table up to date."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from time import monotonic

import discord
from discord.ext import commands, tasks

from bot.core.i18n import language_of, speaking
from bot.core.request import Request
from bot.core.zones import moment_in
from bot.features.daily.actions import OpenTodays
from bot.features.daily.post_store import Trouble
from bot.features.daily.posts import Post, Posts
from bot.features.daily.views import post as views
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.custom_id import Action
from bot.ui.incidents import UNKNOWN_CHANNEL, unattended
from bot.ui.rate_limit import PER_SECOND
from bot.ui.replies import ChannelReply
from bot.ui.throttle import Throttle

_INTERVAL = 1 / (PER_SECOND - 4)
"""Seconds. It leaves a few requests for games, and spreads the work evenly."""
_CLOCK_ERROR = timedelta(minutes=1)
_EDITED_TOO_OFTEN = 30046


class PostCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._posts = Posts(services.resources)
        self._throttle = Throttle(services.resources.clock)
        self._rate_limit = services.rate_limit
        services.jobs.append(self)

    async def cog_load(self) -> None:
        await self._posts.resume()

    async def cog_unload(self) -> None:
        self._send_all.cancel()

    async def run_if_due(self) -> None:
        """In a task of its own, since thousands take minutes and games' clocks can't wait."""
        if not self._send_all.is_running():
            self._send_all.start()

    async def next_due(self) -> datetime | None:
        return await self._posts.next_due()

    async def show_result_of(self, request: Request) -> None:
        """In each of their servers, unless it turns out that they have left it."""
        user_id = request.user_id

        async def show(guild_id: int) -> None:
            if guild_id != request.guild_id and await self.members.names(guild_id, [user_id]) == {}:
                await self._posts.note_leaver(guild_id, user_id)
            await self._refresh(guild_id)

        await _paced(show, await self._posts.stale(user_id))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._posts.note_channel_deleted(channel.guild.id, channel.id)

    @tasks.loop(count=1)
    async def _send_all(self) -> None:
        with unattended():
            due = await self._posts.due()
            self._rate_limit.has_backlog = len(due) > PER_SECOND
            await _paced(self._send, due)
            self._rate_limit.has_backlog = False
            await _paced(self._refresh, await self._posts.stale())

    async def _send(self, guild_id: int) -> None:
        if (owed := await self._posts.claim(guild_id)) is None:
            return
        post, channel = owed.post, ChannelReply(self.client, guild_id, owed.post.channel_id)
        if not channel.may_post:
            await self._posts.note_trouble(guild_id, Trouble.FORBIDDEN)
            return
        try:
            if owed.in_doubt and (found := await self._find(post, owed.in_doubt)):
                day, message_id = owed.in_doubt, found
            else:
                nonce = f"{guild_id:x}-{post.day.toordinal():x}"
                day, message_id = (
                    post.day,
                    await channel.send(self._card(guild_id, post), nonce=nonce),
                )
        except (discord.Forbidden, discord.NotFound) as error:
            trouble = Trouble.DELETED if error.code == UNKNOWN_CHANNEL else Trouble.FORBIDDEN
            await self._posts.note_trouble(guild_id, trouble)
        else:
            await self._posts.note_sent(guild_id, day, post.channel_id, message_id)

    async def _find(self, post: Post, day: date) -> int | None:
        """A post that went out just before a crash. Its nonce covers only a short outage."""
        since = moment_in(post.settings.zone, day, post.settings.daily_hour)
        channel = self.client.get_partial_messageable(post.channel_id)
        with suppress(discord.Forbidden):
            async for message in channel.history(after=since - _CLOCK_ERROR, limit=300):
                if message.author == self.client.user and _is_post_of(day, message):
                    return message.id
        return None

    async def _refresh(self, guild_id: int) -> None:
        if not await self._throttle.take_turn(guild_id):
            return
        row, post = await self._posts.claim_refresh(guild_id)
        if (
            post
            and row.message_id
            and (channel := ChannelReply(self.client, guild_id, post.channel_id)).may_edit
        ):
            try:
                await channel.editor(row.message_id)(self._card(guild_id, post))
            except discord.HTTPException as error:
                if error.status >= 500 or error.code == _EDITED_TOO_OFTEN:
                    raise  # it stays stale, and so is tried again
        await self._posts.note_refreshed(row)

    def _card(self, guild_id: int, post: Post) -> Card:
        guild = self.client.get_guild(guild_id)
        with speaking(
            language_of(post.settings.language or (guild.preferred_locale.value if guild else ""))
        ):
            return views.post(post, self.views)


async def _paced(work: Callable[[int], Awaitable[None]], guild_ids: Iterable[int]) -> None:
    async def attempt(guild_id: int) -> None:
        with unattended():
            await work(guild_id)

    async with asyncio.TaskGroup() as running:
        start_at = monotonic()
        for guild_id in guild_ids:
            await asyncio.sleep(max(0, start_at - monotonic()))
            running.create_task(attempt(guild_id))
            start_at += _INTERVAL


def _is_post_of(day: date, message: discord.Message) -> bool:
    actions = (
        Action.parse(item.custom_id or "")
        for item in discord.ui.LayoutView.from_message(message).walk_children()
        if isinstance(item, discord.ui.Button)
    )
    return any(isinstance(action, OpenTodays) and action.day == day for action in actions)
