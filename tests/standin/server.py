"""The stand-in as a test sees it: people who act, and channels to read."""

import asyncio
from contextlib import asynccontextmanager
from copy import deepcopy

from aiohttp import web
from discord import InteractionType

from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.rest import EPHEMERAL, Exchange, Fault, Rest
from tests.world import parts


class StandIn:
    def __init__(self):
        self.gateway = Gateway()
        self.rest = Rest()
        self.port = None

    @classmethod
    @asynccontextmanager
    async def serving(cls):
        standin = cls()
        app = web.Application()
        app.router.add_get("/gateway{slash:/?}", standin.gateway.serve)
        app.add_subapp("/api/v10", standin.rest.application())
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            [(_, standin.port)] = runner.addresses
            yield standin
        finally:
            await runner.cleanup()

    def fail(self, method, path, *, status, code=0, times=1):
        self.rest.faults.append(Fault(method, path, status, code, times))

    def public(self, channel_id):
        return [
            message
            for message in self.rest.messages.values()
            if message["channel_id"] == str(channel_id) and not message["flags"] & EPHEMERAL
        ]

    async def slash(self, user_id, channel_id, name, /, **options):
        kind, data = InteractionType.application_command, payloads.command(name, options)
        return await self.interact(payloads.interaction(kind, user_id, channel_id, data))

    async def press(self, user_id, message, label):
        [button] = (part for part in parts(message) if part.get("label") == label)
        data = {"custom_id": button["custom_id"], "component_type": 2}
        kind = InteractionType.component
        event = payloads.interaction(kind, user_id, message["channel_id"], data)
        return await self.interact(event | {"message": deepcopy(message)})

    async def dm(self, user_id, text):
        """The DM's channel has the same id as the person."""
        message = payloads.message(user_id, payloads.user(user_id), content=text)
        await self.gateway.dispatch("MESSAGE_CREATE", message)

    async def interact(self, event):
        """Deliver an interaction, and wait for its first answer."""
        exchange = self.rest.exchanges[event["token"]] = Exchange(event)
        await self.gateway.dispatch("INTERACTION_CREATE", event)
        await asyncio.wait_for(exchange.answered.wait(), 30)
        return exchange


async def eventually(condition, patience=30):
    """Wait for something that the bot does in its own time, and return it."""
    async with asyncio.timeout(patience):
        while not (result := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return result
