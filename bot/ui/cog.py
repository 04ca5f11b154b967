"""What every cog is given to work with."""

from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.jobs import Job
from bot.core.server_settings import ServerSettingsService
from bot.core.service import Resources
from bot.games.matchmaking import Matchmaking
from bot.games.registry import G, GameRegistry
from bot.ui.admission import Admission
from bot.ui.game_view import GameView, GameViews
from bot.ui.members import Members
from bot.ui.presenter import GamePresenter
from bot.ui.rate_limit import RateLimit

C = TypeVar("C", bound="BaseCog")


class Services:
    def __init__(
        self,
        client: discord.Client,
        resources: Resources,
        admission: Admission,
        rate_limit: RateLimit,
    ) -> None:
        self.client = client
        self.resources = resources
        self.admission = admission
        self.rate_limit = rate_limit
        self.games = GameRegistry(resources)
        self.views = GameViews()
        self.matchmaking = Matchmaking(self.games)
        self.presenter = GamePresenter(client, resources, self.games, self.views, rate_limit)
        self.members = Members(client)
        self.jobs: list[Job] = []
        self.context_menus: list[app_commands.ContextMenu] = []
        self.cogs: dict[type[BaseCog], BaseCog] = {}

    def add_game(self, service: type[G], view: GameView[Any]) -> G:
        """Register a kind of game. Restarts, deadlines, `/stop` and `/privacy` then work for it."""
        self.views[service.kind] = view
        return self.games.service(service)

    def cog(self, its_type: type[C]) -> C:
        """The one cog of a type, which is made the first time that it is asked for."""
        if its_type not in self.cogs:
            self.cogs[its_type] = its_type(self)
        cog = self.cogs[its_type]
        assert isinstance(cog, its_type)
        return cog


class BaseCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.client = services.client
        self.workers = services.resources.workers
        self.games = services.games
        self.views = services.views
        self.settings = ServerSettingsService(services.resources)
        self.presenter = services.presenter
        self.admission = services.admission
        self.members = services.members
