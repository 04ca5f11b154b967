"""`/games`."""

from dataclasses import dataclass

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.my_games import views
from bot.features.my_games.actions import PageGames
from bot.games.registry import GameRegistry
from bot.ui.cards import Card
from bot.ui.games.view import GameViews
from bot.ui.receiving.answering import answering
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from engine.errors import N_


@dataclass
class MyGamesCog(commands.Cog):
    registry: GameRegistry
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
        found = await self.registry.of_person(
            user_id, number * views.ON_A_PAGE, views.ON_A_PAGE + 1
        )
        return views.page(number, found, user_id, self.game_views)
