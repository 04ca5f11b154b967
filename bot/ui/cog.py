"""What every cog is given to work with."""

from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.core.server_settings import ServerSettingsService
from bot.core.service import Resources
from bot.games.registry import GameRegistry
from bot.ui.admission import Admission
from bot.ui.members import Members
from bot.ui.presenter import GamePresenter


@dataclass(frozen=True, slots=True)
class Services:
    client: discord.Client
    resources: Resources
    registry: GameRegistry
    presenter: GamePresenter
    admission: Admission
    members: Members


class BaseCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.client = services.client
        self.workers = services.resources.workers
        self.registry = services.registry
        self.house = ServerSettingsService(services.resources)
        self.presenter = services.presenter
        self.admission = services.admission
        self.members = services.members
