"""The Discord client: how the parts are put together, started and stopped."""

import asyncio
from datetime import datetime

import discord
from discord.ext import commands

from bot.commands.bulls import Bulls
from bot.commands.checkers import Checkers
from bot.commands.general import General
from bot.commands.routing import Router
from bot.commands.solve import Solver
from bot.config import Config
from bot.delivery.boards import Boards
from bot.delivery.histories import Histories
from bot.sessions.base import Clock
from bot.sessions.bulls import BullsSessions
from bot.sessions.checkers import CheckersSessions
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
            intents=discord.Intents(guilds=True, dm_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.database = Database(config.storage.database)
        self.workers = Workers(config.engine.search_threads)
        self._clock = clock

    async def setup_hook(self) -> None:
        await self.database.open()
        await asyncio.to_thread(warm_up)
        cogs = self._make_cogs()
        for cog in (*cogs, Router(cogs)):
            await self.add_cog(cog)
        await self.tree.sync()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            self.workers.close()
            await self.database.close()

    def _make_cogs(self) -> list[commands.Cog]:
        bulls = BullsSessions(self.database, self.workers, self._clock)
        checkers = CheckersSessions(self.database, self.workers, self._clock)
        histories = Histories(self, bulls)
        return [
            Bulls(bulls, histories),
            Solver(self, bulls, histories, self.workers.solving),
            Checkers(checkers, Boards(self, checkers, self.workers.drawing)),
            General(bulls, checkers),
        ]
