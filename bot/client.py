"""The Discord client: how the bot is started and stopped."""

import asyncio
import time
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot import wiring
from bot.config import Config
from bot.core import i18n
from bot.core.clock import Clock
from bot.core.database import Database
from bot.core.service import Resources
from bot.core.workers import Workers
from bot.ui.feature import Feature
from bot.ui.receiving.admission import Admission
from bot.ui.receiving.routing import Tree
from bot.ui.receiving.translator import Translator
from bot.ui.sending import command_links
from bot.ui.sending.rate_limit import RateLimit
from bot.ui.sending.time_limit import in_time
from bot.warming import Warmer

_ENTRY_POINT = 4
# Each is looked up at every call, since a simulator replaces them.
_SYSTEM_CLOCK = Clock(now=lambda: discord.utils.utcnow(), steady=lambda: time.monotonic())


class Bullhop(commands.AutoShardedBot):
    def __init__(self, config: Config, clock: Clock = _SYSTEM_CLOCK) -> None:
        self._rate_limit = RateLimit()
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
            http_trace=self._rate_limit.trace,
        )
        self.workers = Workers(config.engine.search_threads)
        self._resources = Resources(Database(config.storage.database), self.workers, clock)
        self._warmer = Warmer(self.workers)
        self._admission = Admission(clock, self._resources.choices)
        assert isinstance(self.tree, Tree)
        self.tree.admits = self._admission.admits

    async def setup_hook(self) -> None:
        await self._resources.database.open()
        await self._resources.database.read(self._resources.choices.load)
        await self._warmer.start()
        for cog in self._build().cogs:
            await self.add_cog(cog, override=True)
        await self._register()

    def _build(self) -> Feature:
        """Make the bot's parts, and put their commands in the tree."""
        parts = wiring.build(self, self._resources, self._admission, self._rate_limit)
        slash_commands = [command for cog in parts.cogs for command in cog.get_app_commands()]
        for command in (*slash_commands, *parts.context_menus):
            self.tree.add_command(command, override=True)  # each subcommand adds its group again
        return parts

    async def _register(self) -> None:
        """Send Discord the commands. `tree.sync` would drop an Activity's Entry Point command."""
        application = self.application
        assert application is not None
        if application.guild_integration_config:  # follow the choice made in the Portal
            self.tree.allowed_installs.user = application.user_integration_config is not None
        known: list[Any]
        known, _loaded = await asyncio.gather(
            in_time(self.http.get_global_commands(application.id)), asyncio.to_thread(i18n.load_all)
        )
        payload: list[Any] = [
            await command.get_translated_payload(self.tree, Translator())
            for command in self.tree.get_commands()
        ]
        payload += [command for command in known if command["type"] == _ENTRY_POINT]
        registered = await self.http.bulk_upsert_global_commands(application.id, payload)
        command_links.remember(self, registered)

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, since there are no prefix commands to look for."""

    async def close(self) -> None:
        try:
            self.workers.cancel_long_jobs()  # a move that is owed is made next time
            await self._admission.close()
            await super().close()
        finally:
            self._warmer.stop()
            self.workers.close()
            await self._resources.database.close()


class Rehearsal(Bullhop):
    """Makes the requests that a start makes, and opens no database."""

    async def setup_hook(self) -> None:
        self._build()
        await self._register()
        await in_time(self.http.get_bot_gateway())
