"""Asks Discord which of a few people are still in a server. That takes no privileged intent."""

import asyncio
from collections.abc import Sequence

import aiohttp
import discord

from bot.ui.token_bucket import TokenBucket

_PATIENCE = 1
"""Seconds."""


class Members:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        # A gateway connection may send 120 requests a minute, heartbeats included.
        self._budget = TokenBucket(per_second=1, most_saved=30)

    async def names(self, guild_id: int, user_ids: Sequence[int]) -> dict[int, str] | None:
        """The display names of those who are, or None if Discord can't be asked just now."""
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable or not user_ids or not self._budget.spend():
            return None
        try:
            async with asyncio.timeout(_PATIENCE):
                found = await guild.query_members(
                    user_ids=list(user_ids), limit=len(user_ids), cache=False
                )
        except (TimeoutError, aiohttp.ClientError, discord.ConnectionClosed):
            return None
        return {member.id: member.display_name for member in found}
