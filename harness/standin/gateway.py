"""The WebSocket that events arrive on."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from harness.standin.payloads import APPLICATION, BOT, GUILD

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self):
        self.connected = asyncio.Event()
        self.is_open = asyncio.Event()
        """Clear it to keep new connections waiting."""
        self.is_open.set()
        self.guilds = [GUILD]
        self.identifies = 0
        self._socket = None
        self._sequence = 0
        self._missed = []

    async def serve(self, request):
        await self.is_open.wait()
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, json.loads(frame.data), str(request.url))
        finally:
            if self._socket is socket:
                self._lose_socket()
        return socket

    async def dispatch(self, name, data):
        """Send an event. One that finds nobody there waits for a resume, as Discord's do."""
        self._sequence += 1
        event = {"op": DISPATCH, "t": name, "s": self._sequence, "d": data}
        if self._socket is None:
            self._missed.append(event)
        else:
            with suppress(ConnectionError):
                await self._socket.send_json(event)

    async def drop(self, code=4000):
        socket = self._socket
        self._lose_socket()
        if socket is not None:
            await socket.close(code=code)

    def _lose_socket(self):
        self._socket = None
        self.connected.clear()

    async def _receive(self, socket, frame, url):
        if frame["op"] == HEARTBEAT:
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif frame["op"] == IDENTIFY:
            self.identifies += 1
            self._socket, self._missed = socket, []
            ready = {
                "user": BOT,
                "guilds": self.guilds,
                "application": APPLICATION,
                "shard": [0, 1],
            }
            await self.dispatch("READY", ready | {"session_id": "s", "resume_gateway_url": url})
            self.connected.set()
        elif frame["op"] == RESUME:
            while self._missed:
                await socket.send_json(self._missed.pop(0))
            self._socket = socket
            await self.dispatch("RESUMED", {})
            self.connected.set()
