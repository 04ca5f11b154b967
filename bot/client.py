"""The Discord client: how the bot is started and stopped."""

import asyncio
import time

import discord
from discord import app_commands
from discord.ext import commands

from bot import connecting, wiring
from bot.config import Config
from bot.core.backups import Backups
from bot.core.clock import Clock
from bot.core.database import Database
from bot.core.service import Job, Resources
from bot.core.workers import Workers
from bot.registration import CommandRegistration
from bot.ui.client import Client
from bot.ui.context import Context
from bot.ui.receiving.routing import Tree
from bot.ui.scheduler import Scheduler
from bot.ui.sending.http import RateLimiter
from bot.warming import Warmer

# Each is looked up at every call, since a simulator replaces them.
_SYSTEM_CLOCK = Clock(now=lambda: discord.utils.utcnow(), steady=lambda: time.monotonic())


class Bullhop(Client):
    def __init__(self, config: Config, clock: Clock = _SYSTEM_CLOCK) -> None:
        rate_limiter = RateLimiter()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            # Without message content, servers' messages only show that a card has been buried.
            intents=discord.Intents(
                guilds=True, messages=True, message_content=config.discord.typed_guesses
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
            guild_ready_timeout=1,
            http_trace=rate_limiter.trace,
        )
        self.workers = Workers(config.engine.search_threads)
        path = config.storage.database
        backups = Backups(path, config.backups_folder, config.backups.keep, clock.now)
        self.database = Database(
            path, backups.before_upgrade, on_commit=lambda: self.scheduler.wake()
        )
        self._resources = Resources(
            self.database, self.workers, clock, config.discord.typed_guesses
        )
        self._warmer = Warmer(self.workers)
        self.context = Context(self, self._resources, rate_limiter, wiring.GAMES)
        backup = Job(backups.schedule, lambda _key: self.workers.backing_up.run(backups.make))
        self._parts = wiring.build(self.context, [backup])
        self.router = self._parts.router
        self.scheduler: Scheduler = self._parts.scheduler

    async def login(self, token: str) -> None:
        self.http.connector = connecting.connector()
        async with asyncio.timeout(connecting.START_TIMEOUT_SECONDS) as self._login_limit:
            await super().login(token)

    async def setup_hook(self) -> None:
        """Open the database and install the bot's parts. This is the last step of a login."""
        self._login_limit.reschedule(None)  # a backup and a migration may take minutes
        await self.database.open()
        await self.database.read(self._resources.choices.load)
        await self._warmer.start()
        for cog in self._parts.cogs:
            await self.add_cog(cog, override=True)  # each subcommand adds its group again
        for menu in self._parts.context_menus:
            self.tree.add_command(menu)
        await self.add_cog(CommandRegistration(self))

    async def connect(self, *, reconnect: bool = True) -> None:
        self.scheduler.keep_probing()
        await super().connect(reconnect=reconnect)

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, since there are no prefix commands to look for."""

    async def close(self) -> None:
        try:
            self.workers.cancel_long_jobs()  # a move that is owed is made next time
            await self.context.admission.close()
            await super().close()
        finally:
            self._warmer.stop()
            self.workers.close()
            await self.database.close()
