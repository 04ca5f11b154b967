"""`/help`."""

import discord
from discord import app_commands

from bot.features.help.views import guide, long_jumps
from bot.ui.answering import answering
from bot.ui.cog import BaseCog, Services
from engine.errors import N_


def setup(services: Services) -> None:
    services.cog(HelpCog)


class HelpCog(BaseCog):
    @app_commands.command(description=N_("How to play"))
    async def help(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            card = guide(is_manager=reply.request.is_manager)
            if (
                reply.may_attach and self.workers.small_kernels.is_ready.is_set()
            ):  # help never waits
                card += await self.workers.drawing.run(long_jumps)
            await reply.send(card, private=reply.request.is_public)
