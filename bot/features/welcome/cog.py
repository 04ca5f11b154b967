"""One message on joining a server, in the first place where the bot may post."""

import discord
from discord.ext import commands

from bot.core.i18n import language_of, speaking
from bot.features.welcome.service import Greetings
from bot.features.welcome.views import hello
from bot.ui.cog import BaseCog, Services
from bot.ui.incidents import unattended
from bot.ui.replies import ChannelReply


def setup(services: Services) -> None:
    services.cog(WelcomeCog)


class WelcomeCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._greetings = Greetings(services.resources)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = filter(None, [guild.system_channel, *guild.text_channels])
        places = (ChannelReply(self.client, guild.id, channel.id) for channel in channels)
        place = next((place for place in places if place.may_post), None)
        with unattended(), speaking(language_of(guild.preferred_locale.value)):
            if place and await self._greetings.claim(guild.id):
                await place.send(hello())
