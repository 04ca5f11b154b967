"""The Discord client: how the parts are put together, started and stopped."""

from datetime import datetime

import discord
from discord import app_commands
from discord.ext import commands

from bot.commands.bulls import Bulls
from bot.commands.caretaker import Caretaker
from bot.commands.chat import Chat
from bot.commands.checkers import Checkers
from bot.commands.daily import DailyPuzzle
from bot.commands.feature import Feature, Kit
from bot.commands.gate import Gate
from bot.commands.general import General
from bot.commands.privacy import PersonalData
from bot.commands.retrospect import Retrospect
from bot.commands.routing import Router, Tree
from bot.commands.seating import Seating
from bot.commands.solver import Solver
from bot.commands.standings import Standings
from bot.commands.timekeeper import Timekeeper
from bot.config import Config
from bot.delivery.displays import Displays
from bot.sessions.hall import Hall
from bot.sessions.service import Clock, Resources
from bot.store.database import Database
from bot.warming import warm_up
from bot.workers import Workers


def discord_clock() -> datetime:
    return discord.utils.utcnow()  # looked up each time, since a simulator replaces it


class Bullhop(commands.AutoShardedBot):
    def __init__(self, config: Config, clock: Clock = discord_clock) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            # Servers' messages arrive with no text. They only show that a board has been buried.
            intents=discord.Intents(guilds=True, messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
            guild_ready_timeout=1,
        )
        self._resources = Resources(
            Database(config.storage.database), Workers(config.engine.search_threads), clock
        )
        assert isinstance(self.tree, Tree)
        self._gate = self.tree.gate = Gate(clock)

    async def setup_hook(self) -> None:
        resources = self._resources
        await resources.database.open()
        await resources.workers.solving.run(warm_up)  # at full priority: everyone waits for it

        hall = Hall(resources)
        displays = Displays(self, hall, resources.workers.drawing)
        kit = Kit(self, resources, hall, displays, self._gate)
        features = _features(kit)
        for cog in (*features, Router(kit, features)):
            await self.add_cog(cog)
        assert self.application is not None
        if self.application.guild_integration_config:  # follow the choice made in the Portal
            self.tree.allowed_installs.user = self.application.user_integration_config is not None
        await self.tree.sync()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        try:
            self._resources.workers.cancel_long_jobs()  # a move that is owed is made next time
            await self._gate.close()
            await super().close()
        finally:
            self._resources.workers.close()
            await self._resources.database.close()


def _features(kit: Kit) -> list[Feature]:
    solver, seating, retrospect = Solver(kit), Seating(kit), Retrospect(kit)
    return [
        *(solver, Chat(kit, solver), Bulls(kit), DailyPuzzle(kit)),
        *(seating, retrospect, Checkers(kit, seating, retrospect)),
        *(General(kit), Standings(kit), PersonalData(kit), Caretaker(kit), Timekeeper(kit)),
    ]
