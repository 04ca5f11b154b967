"""Keeps the bot under Discord's limit on all its requests. discord.py only reacts to a 429."""

import asyncio
from types import SimpleNamespace

import discord
from aiohttp import ClientSession, TraceConfig, TraceRequestEndParams, TraceRequestStartParams

PER_SECOND = 50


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

    @property
    def has_room(self) -> bool:
        """Whether a request that could be done without would keep no other waiting."""
        return not self._places.locked()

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
            asyncio.get_running_loop().call_later(1, self._places.release)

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
