"""Bullhop, a Discord bot for Bulls and Cows and Chinese checkers.

The names in `__all__` are the whole public Python interface. Everything else may change.
"""

from typing import TYPE_CHECKING

from bot.config import Config, load_config
from bot.errors import StartupError

if TYPE_CHECKING:
    import discord

__version__ = "1.0.0"
__all__ = ["StartupError", "create_bot", "load_config"]


def create_bot(config: Config) -> "discord.Client":
    """Make the client, not yet logged in. Its `close()` also closes the database."""
    from bot.client import Bullhop  # a second of imports that `bullhop --help` can do without

    return Bullhop(config)
