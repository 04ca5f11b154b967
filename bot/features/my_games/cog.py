"""`/games`."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.my_games import views
from bot.features.my_games.actions import PageGames
from bot.features.my_games.service import MyGames
from bot.ui.cards import Card
from bot.ui.games.view import GameViews
from bot.ui.receiving.answering import answering
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from engine.errors import N_


@dataclass
class MyGamesCog(commands.Cog):
    my_games: MyGames
    game_views: GameViews

    @app_commands.command(name="games", description=N_("Your games: running, and finished"))
    async def list_games(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await reply.send(await self._page(reply, 0), private=reply.request.is_public)

    @handles(PageGames)
    async def on_page(self, reply: InteractionReply, action: PageGames) -> None:
        await reply.edit(await self._page(reply, action.page))

    async def _page(self, reply: InteractionReply, number: int) -> Card:
        user_id = reply.request.user_id
        return views.games(await self.my_games.page(user_id, number), user_id, self.game_views)
