"""`/stats` and `/leaderboard`."""

import discord
from discord import app_commands

from bot.core.request import Request
from bot.features.stats.actions import PageLeaderboard, PickPeriod
from bot.features.stats.service import Leaderboard, Ranking, StatsService
from bot.features.stats.views.leaderboard import PERIODS, RANKINGS, leaderboard
from bot.features.stats.views.profile import profile
from bot.games.seasons import Period
from bot.ui.answering import answering
from bot.ui.cog import BaseCog, Services
from bot.ui.inputs import choices
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.errors import N_


def setup(services: Services) -> None:
    services.cog(StatsCog)


class StatsCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._stats = StatsService(services.resources)

    @app_commands.command(description=N_("Games, wins, streaks and ratings"))
    @app_commands.describe(user=N_("Whose (default: yours)"))
    async def stats(
        self, interaction: discord.Interaction, user: discord.User | None = None
    ) -> None:
        async with answering(interaction) as reply:
            whose = user or interaction.user
            stats = await self._stats.profile(whose.id, reply.request.server_id)
            card = await self.workers.drawing.run(
                profile, stats, whose.display_name, self.views, may_attach=reply.may_attach
            )
            await reply.send(card)

    @app_commands.command(description=N_("This server's best players"))
    @app_commands.describe(
        game=N_("At what (default daily)"), period=N_("Over what time (default all)")
    )
    @app_commands.choices(game=choices(RANKINGS), period=choices(PERIODS))
    async def leaderboard(
        self, interaction: discord.Interaction, game: str = Ranking.DAILY, period: str = Period.ALL
    ) -> None:
        async with answering(interaction) as reply:
            board = await self._leaderboard(reply.request, Ranking(game), Period(period))
            await reply.send(leaderboard(board))

    @handles(PageLeaderboard)
    async def on_page(self, reply: InteractionReply, action: PageLeaderboard) -> None:
        board = await self._leaderboard(reply.request, action.ranking, action.period, action.page)
        await reply.edit(leaderboard(board))

    @handles(PickPeriod)
    async def on_period(self, reply: InteractionReply, action: PickPeriod) -> None:
        board = await self._leaderboard(reply.request, action.ranking, action.period)
        await reply.edit(leaderboard(board))

    async def _leaderboard(
        self, request: Request, ranking: Ranking, period: Period, page: int = 0
    ) -> Leaderboard:
        """Only a privileged intent would say when people leave, so each page asks about its own."""
        guild_id = request.guild_id or 0
        while True:
            board = await self._stats.leaderboard(request, ranking, period, page)
            stored = {entry.user_id: entry.name for entry in board.entries}
            present = await self.members.names(guild_id, list(stored))
            if present is None or present == stored:
                return board
            await self._stats.update_members(guild_id, present, stored.keys() - present.keys())
