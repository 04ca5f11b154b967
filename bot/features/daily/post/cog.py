"""Sends each server's daily post, keeps it up to date, and shows its full table."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial

import discord
from discord.ext import commands

from bot.core.i18n import language_of, use_language
from bot.core.request import Request
from bot.core.service import Job
from bot.core.zones import ONE_DAY, moment_in
from bot.features.daily.post import store, views
from bot.features.daily.post.service import Post, PostService
from bot.features.daily.post.store import Trouble
from bot.features.daily.post.views import AllResults, PageResults
from bot.features.daily.views import OpenTodays
from bot.ui.actions import Action
from bot.ui.background import Debouncer
from bot.ui.cards import Card, Display
from bot.ui.context import Cog
from bot.ui.receiving.routing import handles
from bot.ui.sending.http import AUTOMOD, UNKNOWN_CHANNEL, is_permanent, with_timeout
from bot.ui.sending.replies import ChannelReply, InteractionReply

_CLOCK_SKEW = timedelta(minutes=1)
_MAX_MEMBER_LOOKUP = 100
"""Discord's limit for one member lookup."""


@dataclass
class PostCog(Cog):
    posts: PostService

    def __post_init__(self) -> None:
        super().__post_init__()
        self._client, self._members = self.context.client, self.context.members
        self._edits = Debouncer(self.context.clock, self._redraw)

    def jobs(self) -> list[Job]:
        return [Job(store.to_send, self._send), Job(store.to_redraw, self._edits.request)]

    def update_posts(self, request: Request) -> None:
        """Update the posts of a player's servers with their result, in the background."""
        self.context.background.start(self._update_all, request)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.posts.on_channel_deleted(channel.guild.id, channel.id)

    @handles(AllResults)
    async def on_all_results(self, reply: InteractionReply, action: AllResults) -> None:
        """Show the first day that lists the reader, or else yesterday if anyone played then."""
        reader, today, yesterday = reply.request.user_id, action.post_day, action.post_day - ONE_DAY
        days = (yesterday, today, today + ONE_DAY)  # someone further east is a day ahead
        day = await self.posts.first_day_of(reply.request, days) or yesterday
        tables = await self.posts.tables(reply.request, day)
        if not tables:
            day, tables = today, await self.posts.tables(reply.request, today)
        await reply.send(views.results_page(tables, reader, PageResults(today, day)), private=True)

    @handles(PageResults)
    async def on_results_page(self, reply: InteractionReply, action: PageResults) -> None:
        tables = await self.posts.tables(reply.request, action.day)
        await reply.edit(views.results_page(tables, reply.request.user_id, action))

    async def _update_all(self, request: Request) -> None:
        for guild_id in await self.posts.outdated_for(request.user_id):
            self.context.background.start(self._update_one, guild_id, request)

    async def _update_one(self, guild_id: int, request: Request) -> None:
        is_elsewhere = guild_id != request.guild_id
        if is_elsewhere and await self._members.names(guild_id, [request.user_id]) == {}:
            await self.posts.remove_member(guild_id, request.user_id)
        await self._edits.request(guild_id)

    async def _send(self, guild_id: int) -> None:
        if (due := await self.posts.claim(guild_id)) is None:
            return
        post, channel = due.post, ChannelReply(self._client, guild_id, due.post.channel_id)
        if not channel.may_post:
            await self.posts.mark_failed(guild_id, Trouble.FORBIDDEN)
            return
        if due.interrupted and (found := await with_timeout(self._find(post, due.interrupted))):
            await self.posts.mark_sent(guild_id, due.interrupted, post.channel_id, found)
            return
        post = await self._without_leavers(guild_id, post)
        try:
            message_id = await channel.send(partial(self._card, guild_id, post))
        except discord.HTTPException as error:
            if not is_permanent(error):
                raise
            await self.posts.mark_failed(guild_id, _cause_of(error))
        else:
            await self.posts.mark_sent(guild_id, post.day, post.channel_id, message_id)

    async def _without_leavers(self, guild_id: int, post: Post) -> Post:
        """Drop last month's winners who have left. The bot gets no event when members leave."""
        while True:
            user_ids = {user for each in post.winners.values() for user, _name in each.people}
            asked = sorted(user_ids)[:_MAX_MEMBER_LOOKUP]
            present = await self._members.names(guild_id, asked)
            if present is None or not (leavers := set(asked) - present.keys()):
                return post
            post = await self.posts.without_members(guild_id, post, leavers)

    async def _find(self, post: Post, day: date) -> int | None:
        """Look for a post that was sent just before a crash. Its nonce expires in minutes."""
        since = moment_in(post.settings.zone, day, post.settings.daily_hour)
        channel = self._client.get_partial_messageable(post.channel_id)
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in channel.history(after=since - _CLOCK_SKEW, limit=300):
                if message.author == self._client.user and _is_post_of(day, message):
                    return message.id
        return None

    async def _redraw(self, guild_id: int) -> None:
        row, post = await self.posts.latest(guild_id)
        channel = ChannelReply(self._client, guild_id, row.channel_id or 0)
        if post and row.message_id and channel.may_edit:
            try:
                await channel.redraw(row.message_id, partial(self._card, guild_id, post))
            except discord.HTTPException as error:
                if not is_permanent(error):
                    raise
        if row.unshown:
            await self.posts.mark_shown(row)

    async def _card(self, guild_id: int, post: Post, display: Display) -> Card:
        guild = self._client.get_guild(guild_id)
        locale = post.settings.language or (guild.preferred_locale.value if guild else "")
        with use_language(language_of(locale)):
            card = await self.workers.drawing.run(views.post_card, display, post, self.views)
        return replace(card, nonce=f"{guild_id:x}-{post.day.toordinal():x}")


def _cause_of(error: discord.HTTPException) -> Trouble:
    if error.code == UNKNOWN_CHANNEL:
        return Trouble.DELETED
    if error.code == AUTOMOD:
        return Trouble.AUTOMOD
    return Trouble.FORBIDDEN if isinstance(error, discord.Forbidden) else Trouble.REJECTED


def _is_post_of(day: date, message: discord.Message) -> bool:
    actions = (
        Action.parse(item.custom_id or "")
        for item in discord.ui.LayoutView.from_message(message).walk_children()
        if isinstance(item, discord.ui.Button)
    )
    return any(isinstance(action, OpenTodays) and action.post_day == day for action in actions)
