"""Keeps the bot under Discord's limit on all its requests. discord.py only reacts to a 429."""

import asyncio
from types import SimpleNamespace

from aiohttp import ClientSession, TraceConfig, TraceRequestStartParams
from discord.http import HTTPClient

from bot.ui.token_bucket import TokenBucket

PER_SECOND = 50


class RateLimit:
    """A request holds a place until a second after its answer, so delay can't bunch them up."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(PER_SECOND)
        self.has_backlog = False
        """While it has, requests that can be done without should be."""
        self.trace = TraceConfig()
        self.trace.on_request_start.append(self._on_start)
        self.trace.on_request_end.append(self._on_end)
        self.trace.on_request_exception.append(self._on_end)

    async def _on_start(
        self, _session: ClientSession, request: SimpleNamespace, params: TraceRequestStartParams
    ) -> None:
        request.holds_place = False
        if "Authorization" in params.headers:  # answers to interactions have none, and are exempt
            await self._places.acquire()
            request.holds_place = True

    async def _on_end(self, _session: ClientSession, request: SimpleNamespace, _: object) -> None:
        if request.holds_place:
            asyncio.get_running_loop().call_later(1, self._places.release)


def sweep_rarely(http: HTTPClient) -> None:
    """discord.py goes through every channel's limit whenever it meets a new channel.

    With thousands of daily posts in a few minutes, that would take much of a core.
    """
    allowance = TokenBucket(per_second=0.1, most_saved=1)

    def sweep() -> None:
        if allowance.spend():
            HTTPClient._try_clear_expired_ratelimits(http)

    http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]
