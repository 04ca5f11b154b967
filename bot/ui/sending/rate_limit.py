"""Keeps the bot under Discord's limit on all its requests. discord.py only reacts to a 429."""

import asyncio
from types import SimpleNamespace

import discord
from aiohttp import ClientSession, TraceConfig, TraceRequestEndParams, TraceRequestStartParams

PER_SECOND = 50
PATIENCE_SECONDS = 10
_HELD_SECONDS = 1.01
"""A little over Discord's second, since the event loop's timers can be a millisecond early."""


class RateLimit:
    """Gives each request a place until a second after its answer, so delay can't bunch them."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(PER_SECOND)
        self._paused_until = 0.0
        self.trace = TraceConfig()
        self.trace.on_request_start.append(self._take_place)
        self.trace.on_request_end.append(self._free_place)
        self.trace.on_request_exception.append(self._free_place)
        self.trace.on_request_end.append(self._obey_global_limit)

    async def wait_for_room(self) -> bool:
        """Wait until a request that can be done without would delay no other. False if too long."""
        for _second in range(PATIENCE_SECONDS):
            if not self._places.locked():
                return True
            await asyncio.sleep(1)
        return False

    async def _take_place(
        self, _session: ClientSession, request: SimpleNamespace, params: TraceRequestStartParams
    ) -> None:
        request.holds_place = False
        if "Authorization" not in params.headers:  # an interaction's answers are exempt
            return
        if (pause := self._paused_until - asyncio.get_running_loop().time()) > 0:
            await asyncio.sleep(pause)
        await self._places.acquire()
        request.holds_place = True

    async def _free_place(
        self, _session: ClientSession, request: SimpleNamespace, _params: object
    ) -> None:
        if request.holds_place:
            request.holds_place = False
            asyncio.get_running_loop().call_later(_HELD_SECONDS, self._places.release)

    async def _obey_global_limit(
        self, _session: ClientSession, _request: SimpleNamespace, params: TraceRequestEndParams
    ) -> None:
        """Pause every request after a global 429, in discord.py's place.

        Its own pause never ends if the request that began it runs out of time.
        """
        response = params.response
        if response.status != 429 or response.content_type != "application/json":
            return
        refusal = await response.json()
        if refusal.get("global"):
            self._paused_until = asyncio.get_running_loop().time() + refusal["retry_after"]
            raise discord.RateLimited(refusal["retry_after"])
