"""Notices what happens around games: chat, deleted channels, and servers that come and go."""

from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.core.server_settings import ServerSettingsService
from bot.games.retention import Retention
from bot.ui.games.presenter import GamePresenter


@dataclass
class GuildEvents(commands.Cog):
    client: discord.Client
    retention: Retention
    settings: ServerSettingsService
    presenter: GamePresenter

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.retention.note_servers([guild.id for guild in self.client.guilds], is_all=True)
        for guild in self.client.guilds:
            await self.on_guild_seen(guild)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.guild and not message.flags.ephemeral:
            self.presenter.note_chat(message.channel.id, message.id)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.presenter.notifier.note_activity(interaction.channel_id or 0, interaction.user.id)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_join")
    async def on_guild_seen(self, guild: discord.Guild) -> None:
        if self.client.is_ready() and not guild.unavailable:
            await self.settings.keep_to_channels(
                guild.id, {channel.id for channel in guild.channels}
            )

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.retention.note_servers([guild.id])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.retention.note_server_left(guild.id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.retention.note_channel_closed(channel.id)
        await self.on_guild_seen(channel.guild)

    @commands.Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self.retention.note_channel_closed(event.thread_id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.retention.note_channel_closed(event.thread_id)
