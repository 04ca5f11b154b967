"""The Discord client: how the parts are put together, started and stopped."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, TypeAlias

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
from bot.delivery.members import Members
from bot.sessions.hall import Hall
from bot.sessions.service import Clock, Resources
from bot.store.database import Database
from bot.warming import warm_up
from bot.workers import Workers

AnyCommand: TypeAlias = (
    app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu
)
_ENTRY_POINT = 4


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

        kit = self._kit()
        features = _features(kit)
        for cog in (*features, Router(kit, features)):
            await self.add_cog(cog)
        await self._register(self.tree.get_commands())

    async def _register(self, ours: Iterable[AnyCommand]) -> None:
        """As `tree.sync`, but keeping the Entry Point command that Activities give an app."""
        application = self.application
        assert application is not None
        if application.guild_integration_config:  # follow the choice made in the Portal
            self.tree.allowed_installs.user = application.user_integration_config is not None
        known: list[Any] = await self.http.get_global_commands(application.id)
        payload: list[Any] = [command.to_dict(self.tree) for command in ours]
        payload += [command for command in known if command["type"] == _ENTRY_POINT]
        await self.http.bulk_upsert_global_commands(application.id, payload)

    def _kit(self) -> Kit:
        resources, hall = self._resources, Hall(self._resources)
        displays = Displays(self, hall, resources.workers.drawing, resources.clock)
        return Kit(self, resources, hall, displays, self._gate, Members(self))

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


class Rehearsal(Bullhop):
    """Makes the requests that a start makes, and opens no database."""

    async def setup_hook(self) -> None:
        cogs = _features(self._kit())
        await self._register(command for cog in cogs for command in cog.get_app_commands())
        await self.http.get_bot_gateway()


def _features(kit: Kit) -> list[Feature]:
    solver, seating, retrospect = Solver(kit), Seating(kit), Retrospect(kit)
    return [
        *(solver, Chat(kit, solver), Bulls(kit), DailyPuzzle(kit)),
        *(seating, retrospect, Checkers(kit, seating, retrospect)),
        *(General(kit), Standings(kit), PersonalData(kit), Caretaker(kit), Timekeeper(kit)),
    ]
