"""`/games`."""

import discord
from discord import app_commands

from bot.features.my_games import views
from bot.features.my_games.actions import PageGames
from bot.features.my_games.service import MyGames
from bot.ui.answering import answering
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.errors import N_


def setup(services: Services) -> None:
    services.cog(MyGamesCog)


class MyGamesCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._mine = MyGames(services.resources, services.games)

    @app_commands.command(name="games", description=N_("Your games: running, and finished"))
    async def list_games(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.send(await self._page(reply, 0), private=reply.request.is_public)

    @handles(PageGames)
    async def on_page(self, reply: InteractionReply, action: PageGames) -> None:
        await reply.edit(await self._page(reply, action.page))

    async def _page(self, reply: InteractionReply, number: int) -> Card:
        user_id = reply.request.user_id
        return views.games(await self._mine.page(user_id, number), user_id, self.views)
