"""The type of the Discord client, through which any interaction can reach the shared objects."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, TypeAlias

import discord
from discord.ext import commands

if TYPE_CHECKING:
    from bot.ui.context import Context
    from bot.ui.receiving.routing import Router


class Client(commands.AutoShardedBot):
    context: "Context"
    router: "Router"
    command_ids: Mapping[str, str] = {}


Interaction: TypeAlias = discord.Interaction[Client]
