"""`/settings`."""

import discord
from discord import app_commands

from bot.features.settings import views
from bot.features.settings.actions import ChangeSetting
from bot.ui.answering import answering
from bot.ui.cog import BaseCog, Services
from bot.ui.inputs import menu_values
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.errors import N_


def setup(services: Services) -> None:
    services.cog(SettingsCog)


class SettingsCog(BaseCog):
    @app_commands.command(name="settings", description=N_("Where and how this server plays"))
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    async def configure(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            settings = await self.settings.to_change(reply.request)
            await reply.send(views.panel(settings), private=True)

    @handles(ChangeSetting)
    async def on_change(self, reply: InteractionReply, action: ChangeSetting) -> None:
        values = menu_values(reply)
        change = {str(action.name): values if action.name == "channels" else values[0]}
        await reply.edit(views.panel(await self.settings.change(reply.request, change)))
