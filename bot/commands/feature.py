"""What every cog is given to work with."""

from dataclasses import dataclass

import discord
from discord.ext import commands

from bot.commands.gate import Gate
from bot.delivery.displays import Displays
from bot.delivery.members import Members
from bot.sessions.hall import Hall
from bot.sessions.house import House
from bot.sessions.service import Resources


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
