"""Sends each server's daily post, and keeps its table up to date."""

from contextlib import suppress
from datetime import date, timedelta

import discord
from discord.ext import commands

from bot.core.i18n import language_of, speaking
from bot.core.jobs import Job
from bot.core.request import Request
from bot.core.zones import moment_in
from bot.features.daily.attempts.actions import OpenTodays
from bot.features.daily.post import store
from bot.features.daily.post.service import Post, Posts
from bot.features.daily.post.store import Trouble
from bot.features.daily.post.views import PostView
from bot.ui.actions import Action
from bot.ui.cards import Card
from bot.ui.common import Common
from bot.ui.sending.errors import UNKNOWN_CHANNEL, is_final
from bot.ui.sending.merged_edits import MergedEdits
from bot.ui.sending.replies import ChannelReply
from bot.ui.sending.time_limit import in_time

_CLOCK_ERROR = timedelta(minutes=1)


class PostCog(commands.Cog):
    def __init__(self, common: Common, posts: Posts, view: PostView) -> None:
        self._client = common.client
        self._members = common.members
        self._background = common.background
        self._posts = posts
        self._view = view
        self._edits = MergedEdits(common.resources.clock, self._redraw)

    def jobs(self) -> list[Job]:
        return [Job(store.to_send, self._send), Job(store.to_redraw, self._edits.request)]

    def show_result_of(self, request: Request) -> None:
        """Have the posts of someone's servers show their result, without waiting for that."""
        self._background.start(self._show_everywhere, request)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._posts.note_channel_closed(channel.guild.id, channel.id)

    async def _show_everywhere(self, request: Request) -> None:
        for guild_id in await self._posts.outdated_by(request.user_id):
            self._background.start(self._show_in, guild_id, request)

    async def _show_in(self, guild_id: int, request: Request) -> None:
        is_elsewhere = guild_id != request.guild_id
        if is_elsewhere and await self._members.names(guild_id, [request.user_id]) == {}:
            await self._posts.note_leaver(guild_id, request.user_id)
        await self._edits.request(guild_id)

    async def _send(self, guild_id: int) -> None:
        if (owed := await self._posts.claim(guild_id)) is None:
            return
        post, channel = owed.post, ChannelReply(self._client, guild_id, owed.post.channel_id)
        if not channel.may_post:
            await self._posts.note_trouble(guild_id, Trouble.FORBIDDEN)
            return
        if owed.in_doubt and (found := await in_time(self._find(post, owed.in_doubt))):
            await self._posts.note_sent(guild_id, owed.in_doubt, post.channel_id, found)
            return
        try:
            nonce = f"{guild_id:x}-{post.day.toordinal():x}"
            message_id = await channel.send_once(self._card(guild_id, post), nonce)
        except (discord.Forbidden, discord.NotFound) as error:
            trouble = Trouble.DELETED if error.code == UNKNOWN_CHANNEL else Trouble.FORBIDDEN
            await self._posts.note_trouble(guild_id, trouble)
        else:
            await self._posts.note_sent(guild_id, post.day, post.channel_id, message_id)

    async def _find(self, post: Post, day: date) -> int | None:
        """Look for a post that went out just before a crash. Its nonce lasts only minutes."""
        since = moment_in(post.settings.zone, day, post.settings.daily_hour)
        channel = self._client.get_partial_messageable(post.channel_id)
        with suppress(discord.Forbidden, discord.NotFound):
            async for message in channel.history(after=since - _CLOCK_ERROR, limit=300):
                if message.author == self._client.user and _is_post_of(day, message):
                    return message.id
        return None

    async def _redraw(self, guild_id: int) -> None:
        row, post = await self._posts.latest(guild_id)
        channel = ChannelReply(self._client, guild_id, row.channel_id or 0)
        if post and row.message_id and channel.may_edit:
            try:
                await channel.editor(row.message_id)(self._card(guild_id, post))
            except discord.HTTPException as error:
                if not is_final(error):
                    raise
        if row.unshown:
            await self._posts.note_shown(row)

    def _card(self, guild_id: int, post: Post) -> Card:
        guild = self._client.get_guild(guild_id)
        locale = post.settings.language or (guild.preferred_locale.value if guild else "")
        with speaking(language_of(locale)):
            return self._view.card(post)


def _is_post_of(day: date, message: discord.Message) -> bool:
    actions = (
        Action.parse(item.custom_id or "")
        for item in discord.ui.LayoutView.from_message(message).walk_children()
        if isinstance(item, discord.ui.Button)
    )
    return any(isinstance(action, OpenTodays) and action.day == day for action in actions)
