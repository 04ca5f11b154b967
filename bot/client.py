"""The Discord client: how the parts are put together, started and stopped."""

import asyncio
from collections.abc import Iterable
from datetime import datetime
from importlib import import_module
from typing import Any, TypeAlias

import discord
from discord import app_commands
from discord.ext import commands

from bot import connecting
from bot.config import Config
from bot.core import i18n
from bot.core.backups import Backups
from bot.core.database import Database
from bot.core.service import Clock, Resources
from bot.core.workers import Workers
from bot.features import FEATURES
from bot.ui import command_links
from bot.ui.admission import Admission
from bot.ui.cog import BaseCog, Services
from bot.ui.guild_events import GuildEvents
from bot.ui.rate_limit import RateLimit, sweep_rarely
from bot.ui.routing import Router, Tree
from bot.ui.scheduler import Scheduler
from bot.ui.translator import Translator
from bot.warming import Warmer

AnyCommand: TypeAlias = (
    app_commands.Command[Any, ..., Any] | app_commands.Group | app_commands.ContextMenu
)
_ENTRY_POINT = 4


def discord_clock() -> datetime:
    return discord.utils.utcnow()  # looked up each time, since a simulator replaces it


class Bullhop(commands.AutoShardedBot):
    def __init__(self, config: Config, clock: Clock = discord_clock) -> None:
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
        sweep_rarely(self.http)
        self.workers = Workers(config.engine.search_threads)
        backups = Backups(
            config.storage.database, config.backups_folder, config.backups.keep, clock
        )
        self._resources = Resources(
            Database(config.storage.database, backups.make_before_upgrade), self.workers, clock
        )
        self._warmer = Warmer(self.workers)
        assert isinstance(self.tree, Tree)
        self._admission = self.tree.admission = Admission(clock)
        self.tree.languages = self._resources.languages

    last_round_at: datetime | None = None

    async def login(self, token: str) -> None:
        self.http.connector = connecting.connector()
        async with asyncio.timeout(connecting.SECONDS_TO_LOG_IN) as self._login_limit:
            await super().login(token)

    async def setup_hook(self) -> None:
        self._login_limit.reschedule(None)  # a backup and a migration may take minutes
        await self._resources.database.open()
        await self._resources.database.read(self._resources.languages.load)
        await self._warmer.start()
        for cog in self._cogs():
            await self.add_cog(cog)
        await self._register(self.tree.get_commands())

    def _cogs(self) -> list[BaseCog]:
        services = Services(self, self._resources, self._admission, self._rate_limit)
        for feature in FEATURES:
            import_module(f"bot.features.{feature}.cog").setup(services)
        for shared in (GuildEvents, Scheduler, Router):
            services.cog(shared)
        for menu in services.context_menus:
            self.tree.add_command(menu)
        return list(services.cogs.values())

    async def _register(self, ours: Iterable[AnyCommand]) -> None:
        """As `tree.sync`, but keeping the Entry Point command that Activities give an app."""
        application = self.application
        assert application is not None
        if application.guild_integration_config:  # follow the choice made in the Portal
            self.tree.allowed_installs.user = application.user_integration_config is not None
        known: list[Any]
        known, _loaded = await asyncio.gather(
            self.http.get_global_commands(application.id), asyncio.to_thread(i18n.load_all)
        )
        payload: list[Any] = [
            await command.get_translated_payload(self.tree, Translator()) for command in ours
        ]
        payload += [command for command in known if command["type"] == _ENTRY_POINT]
        registered = await self.http.bulk_upsert_global_commands(application.id, payload)
        command_links.remember(self, registered)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        try:
            self.workers.cancel_long_jobs()  # a move that is owed is made next time
            await self._admission.close()
            await super().close()
        finally:
            self._warmer.stop()
            self.workers.close()
            await self._resources.database.close()
