"""`/help`."""

import discord
from discord import app_commands

from bot.features.help.views import guide
from bot.ui.answering import answering
from bot.ui.cog import BaseCog, Services
from engine.errors import N_


def setup(services: Services) -> None:
    services.cog(HelpCog)


class HelpCog(BaseCog):
    @app_commands.command(description=N_("How to play"))
    async def help(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            card = guide(
                (await self.settings.get(reply.request)).level, is_manager=reply.request.is_manager
            )
            await reply.send(card, private=reply.request.is_public)
