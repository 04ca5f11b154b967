"""What every cog is given to work with."""

from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.core.server_settings import House
from bot.core.service import Resources
from bot.games.registry import Hall
from bot.ui.admission import Gate
from bot.ui.members import Members
from bot.ui.presenter import Displays


@dataclass(frozen=True, slots=True)
class Kit:
    client: discord.Client
    resources: Resources
    hall: Hall
    displays: Displays
    gate: Gate
    members: Members


class Feature(commands.Cog):
    def __init__(self, kit: Kit) -> None:
        self.client = kit.client
        self.workers = kit.resources.workers
        self.hall = kit.hall
        self.house = House(kit.resources)
        self.displays = kit.displays
        self.gate = kit.gate
        self.members = kit.members
