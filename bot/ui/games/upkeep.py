"""Background work for games: timers, out-of-date cards, and channels or servers that are gone."""

from contextlib import suppress
from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.core.i18n import _, use_language
from bot.core.request import Request
from bot.core.service import Job
from bot.games import timers
from bot.games.registry import SeatTimedOut, TurnNotification
from bot.games.retention import RetentionService
from bot.games.state import GameState
from bot.games.store import GameNotFound
from bot.ui import cards
from bot.ui.background import logging_errors
from bot.ui.context import Cog, Context
from bot.ui.sending.http import UNKNOWN_CHANNEL


@dataclass
class UpkeepCog(Cog):
    retention: RetentionService

    def jobs(self) -> list[Job]:
        messages, threads = self.context.messages, self.context.threads
        return [
            Job(timers.alarms, self._handle_timer),
            Job(messages.behind, self.presenter.refresh),
            Job(messages.to_redraw, self._show_new_deadline),
            Job(threads.due_to_archive, threads.archive_if_idle),
            Job(self.retention.servers_to_erase, self.retention.erase_server),
        ]

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        guilds = self.context.client.guilds
        await self.retention.note_servers([guild.id for guild in guilds], is_all=True)
        for guild in guilds:
            await self.on_guild_available(guild)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild and not message.flags.ephemeral:
            self.context.delivery.note_chat(message.channel.id, message.id)
        if message.reference and message.reference.message_id:
            self.context.delivery.note_reply_to(message.reference.message_id)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.context.client.is_ready() and not guild.unavailable:
            existing = {channel.id for channel in guild.channels}
            await self.settings.drop_deleted_channels(guild.id, existing)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.retention.note_servers([guild.id])
        await self.on_guild_available(guild)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.retention.note_server_left(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.retention.note_channel_closed(channel.id)
        await self.on_guild_available(channel.guild)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self.retention.note_channel_closed(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.retention.note_channel_closed(event.thread_id)

    async def _handle_timer(self, game_id: int) -> None:
        with suppress(GameNotFound):
            await remove_if_absent(self.context, await self.games.get(game_id))
        call = await self.games.handle_timer(game_id)
        if isinstance(call, SeatTimedOut):
            await self._announce_time_out(call)
        elif call:
            try:
                await self._call_player(call)
            except discord.NotFound as error:
                if error.code != UNKNOWN_CHANNEL:  # as when it was deleted while the bot was down
                    raise
                await self.retention.note_channel_closed(call.state.row.channel_id)
        await self.presenter.refresh(game_id)

    async def _announce_time_out(self, timed_out: SeatTimedOut) -> None:
        row, channel = timed_out.row, self.context.delivery.channel_of(timed_out.row)
        with use_language(row.language), logging_errors():
            words = _(
                "{name} ran out of time, so I take their seat.", name=row.name(timed_out.user_id)
            )
            if channel.may_post:
                await channel.send(cards.PlainText(f"⏰ {words}"))

    async def _call_player(self, call: TurnNotification) -> None:
        """Notify whoever the game is waiting for, and bring its card into view if need be."""
        state, is_reminder = call
        row, context = state.row, self.context
        channel, notifier = context.delivery.channel_of(row), context.notifier
        user_id = (
            state.seat_to_move.user_id
            if is_reminder and state.seat_to_move
            else state.user_to_notify
        )
        if not user_id or not channel.may_post or notifier.is_watching(row, user_id):
            return
        if is_reminder or context.delivery.is_buried(row):
            state = await self.presenter.post(channel, state)
            if row.guild_id is None:  # what they type next is for this game
                request = Request(user_id, row.channel_id, guild_id=None)
                await context.conversations.set_topic(request, self.views.of(state).topic(state))
        if state.row.revision == row.revision:
            text = notifier.text(state, user_id, is_reminder=is_reminder)
            context.background.start(notifier.notify, channel, row, text)

    async def _show_new_deadline(self, game_id: int) -> None:
        await self.context.messages.clear_redraw(game_id)
        with logging_errors():
            await self.presenter.refresh(game_id, force=True)


async def remove_if_absent(context: Context, state: GameState) -> GameState:
    """Take the player on turn out of the game if they have left the server.

    Discord reports a ban or a kick only with a privileged intent, so the bot has to ask.
    """
    row, seat_to_move = state.row, state.seat_to_move
    # Against the bot alone, leaving the server would be a way out of a lost game.
    is_with_others = state.is_between_people and not state.bot_to_move
    user_id = seat_to_move.user_id if seat_to_move and is_with_others else None
    if not (user_id and row.guild_id) or row.user_installed:
        return state
    is_absent = await context.members.names(row.guild_id, [user_id]) == {}
    return await context.games.remove(row.id, user_id) if is_absent else state
