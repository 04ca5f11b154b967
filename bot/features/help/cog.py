"""`/help`, and one hello on joining a server."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.i18n import language_of, speaking
from bot.core.server_settings import ServerSettingsService
from bot.core.workers import Workers
from bot.features.help.views import hello
from bot.ui.background import unattended
from bot.ui.cards import Card
from bot.ui.display import Display
from bot.ui.feature import Help
from bot.ui.guide import guide
from bot.ui.receiving.answering import answering
from bot.ui.sending.replies import ChannelReply
from engine.errors import N_


@dataclass
class HelpCog(commands.Cog):
    client: discord.Client
    workers: Workers
    servers: ServerSettingsService
    sections: Sequence[Help]

    @app_commands.command(description=N_("How to play"))
    async def help(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            card = partial(self._illustrated_guide, is_manager=reply.request.is_manager)
            await reply.send(card, private=reply.request.is_public)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Say hello, in the first place where the bot may post."""
        channels = filter(None, [guild.system_channel, *guild.text_channels])
        places = (ChannelReply(self.client, guild.id, channel.id) for channel in channels)
        place = next((place for place in places if place.may_post), None)
        with unattended(), speaking(language_of(guild.preferred_locale.value)):
            if place and await self.servers.claim_greeting(guild.id):
                await place.send(hello(self.sections))

    async def _illustrated_guide(self, display: Display, *, is_manager: bool) -> Card:
        card = guide(self.sections, is_manager=is_manager)
        for section in self.sections:
            if section.illustration and display.may_attach:
                card += await self.workers.drawing.run(section.illustration)
        return card
