"""Keeps one up-to-date board for each game of checkers, and lets the bot take its turns."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

import discord

from bot.delivery.replies import ChannelReply, Reply
from bot.sessions.base import Stale
from bot.sessions.checkers import CheckersSessions
from bot.sessions.table import Table
from bot.views import checkers as views
from bot.views.cards import Card
from bot.views.checkers import Pick
from bot.views.refusals import explain
from bot.workers import Pool

log = logging.getLogger(__name__)

_PATIENCE = 0.6
"""Seconds to wait for the bot's reply, so that it can share one update with the person's move."""


class Boards:
    def __init__(self, client: discord.Client, sessions: CheckersSessions, drawing: Pool) -> None:
        self._client = client
        self._sessions = sessions
        self._drawing = drawing
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def post(self, reply: Reply, table: Table) -> None:
        """Show the game in a new message, and remove the old one."""
        async with self._lock(table.record.id):
            await self._show(reply, await self._sessions.latest(table), fresh=True)

    async def update(self, reply: Reply, table: Table, pick: Pick | None = None) -> None:
        """Show the game in the message that was pressed."""
        async with self._lock(table.record.id):
            latest = await self._sessions.latest(table)
            if pick and latest.record.revision == table.record.revision:
                await reply.edit(await self._draw(reply, latest, pick))
            else:
                await self._show(reply, latest, fresh=False)

    async def catch_up(self, game_id: int) -> None:
        """Make any move that is owed and mend the board, after a crash or a failed update."""
        async with self._lock(game_id):
            table = await self._sessions.if_behind(game_id)
            if table is None:
                return
            record, showing = table.record, table.record.showing
            reply = ChannelReply(self._client, record.channel_id, showing and showing.message_id)
            try:
                await self._show(reply, table, fresh=False)
            except discord.HTTPException as error:
                log.warning("Could not show game %d: %s", game_id, error)

    @asynccontextmanager
    async def mending(self, reply: Reply, game_id: int) -> AsyncIterator[None]:
        """A stale press may mean that an update was lost, so explain it and then check."""
        try:
            yield
        except Stale as stale:
            await reply.send(explain(stale), private=True)
            await self.catch_up(game_id)

    def _lock(self, game_id: int) -> asyncio.Lock:
        """Updates take turns, or a slow one could cover a newer board with an older one."""
        return self._locks.setdefault(game_id, asyncio.Lock())

    async def _show(self, reply: Reply, table: Table, *, fresh: bool) -> None:
        if table.bot_to_move:
            thinking = asyncio.create_task(self._sessions.play_bots(table))
            try:
                await asyncio.wait([thinking], timeout=_PATIENCE)
                if not thinking.done():
                    await self._put(reply, table, fresh=fresh)
                    fresh = False
            finally:
                table = await thinking
        await self._put(reply, table, fresh=fresh)

    async def _put(self, reply: Reply, table: Table, *, fresh: bool) -> None:
        record = table.record
        card = await self._draw(reply, table)
        message_id = await (reply.send(card) if fresh else reply.edit(card))
        # A board that waits for the bot still counts as behind, so that a restart finds it.
        revision = record.revision - bool(table.bot_to_move)
        if old := await self._sessions.note_message(record.id, message_id, revision):
            await ChannelReply(self._client, record.channel_id).retire(old.message_id)

    async def _draw(self, reply: Reply, table: Table, pick: Pick | None = None) -> Card:
        return await self._drawing.run(views.board, table, pick, may_attach=reply.may_attach)
