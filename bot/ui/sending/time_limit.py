"""The time limit on every request to Discord."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

T = TypeVar("T")

SECONDS_FOR_A_REQUEST = 8
"""Enough for discord.py to wait out a channel's rate limit, or to retry a server error twice."""
_BYTES_A_SECOND = 100_000
"""The slowest upload that is waited for."""


async def in_time(request: Awaitable[T], uploading: int = 0) -> T:
    """Await a request, or cancel it and raise `TimeoutError`.

    discord.py would wait five minutes for an answer, and sleep out a 429 of any length. It would
    then send the old body, over whatever had been sent since.
    """
    async with asyncio.timeout(SECONDS_FOR_A_REQUEST + uploading / _BYTES_A_SECOND):
        return await request
