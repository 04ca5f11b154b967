"""Keeps one up-to-date message for each game, and lets the bot take its turns."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.delivery.allowance import Allowance
from bot.delivery.incidents import UNDELIVERED, incident, unattended
from bot.delivery.replies import ChannelReply, Reply
from bot.sessions.base import State
from bot.sessions.hall import Hall
from bot.sessions.table import Table
from bot.store.games import Gone
from bot.store.records import Record, Showing
from bot.views import games as views
from bot.views.cards import Card
from bot.views.controls import Pick
from bot.views.seats import reminder
from bot.workers import Pool

log = logging.getLogger(__name__)

_PATIENCE = 0.6
"""Seconds to wait for a quick bot, so that its move can share one update with the person's."""
_CATCH_UPS_AT_ONCE = 10
_BURIED_UNDER = 3
"""Messages."""
_NOTHING = Card([])


class Displays:
    def __init__(self, client: discord.Client, hall: Hall, drawing: Pool) -> None:
        self._client = client
        self._hall = hall
        self._drawing = drawing
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._catching_up = asyncio.Semaphore(_CATCH_UPS_AT_ONCE)
        # Discord allows 50 requests a second. Past a fifth of that, old messages are left be.
        self._tidying = Allowance(per_second=10, most_saved=200)
        self._latest_chat: defaultdict[int, list[int]] = defaultdict(list)

    async def post(self, reply: Reply, state: State, footer: Card = _NOTHING) -> None:
        """Show the game in a new message, and retire the old one."""
        async with self._lock(state.record.id):
            if state.record.seats:  # in a shared game, each guess has a message of its own
                state = await self._hall.latest(state)
            await self._show(reply, state, footer, fresh=True)

    async def update(self, reply: Reply, state: State) -> None:
        """Show the game in the message that was pressed, or below if that has been buried."""
        async with self._lock(state.record.id):
            state = await self._hall.latest(state)
            await self._show(reply, state, fresh=self._is_buried(state.record))

    async def preview(self, reply: Reply, table: Table, pick: Pick) -> None:
        """Show half a move. It is stored nowhere but in the buttons."""
        async with self._lock(table.record.id):
            latest = await self._hall.latest(table)
            is_current = latest.record.revision == table.record.revision
            await reply.edit(await self._draw(reply, latest, pick if is_current else None))

    async def remind(self, state: State) -> None:
        """Bring the game to the bottom of its channel, and notify whoever it is waiting for."""
        async with self._catching_up, self._lock(state.record.id):
            latest = await self._hall.latest(state)
            if latest.record.revision == state.record.revision:
                await self._put(
                    self._in_channel(latest.record), latest, reminder(latest), fresh=True
                )

    async def refresh(self, record: Record) -> None:
        """Redraw a game where it stands, or remove its message if the game has been erased."""
        if record.answers_only or record.showing is None:
            return
        with unattended():
            async with self._lock(record.id):
                try:
                    state = await self._hall.get(record.id)
                except Gone:
                    await self._in_channel(record).retire(record.showing.message_id)
                else:
                    await self._mend(state)

    def note_chat(self, channel_id: int, message_id: int) -> None:
        latest = self._latest_chat[channel_id]
        latest[:] = [*latest, message_id][-_BURIED_UNDER:]

    async def catch_up(self, game_ids: Iterable[int]) -> None:
        """Make the moves that are owed and mend the messages, with nobody having asked."""
        await asyncio.gather(*map(self._catch_up, game_ids))

    async def _catch_up(self, game_id: int) -> None:
        with unattended(), suppress(Gone):
            async with self._catching_up, self._lock(game_id):
                state = await self._hall.get(game_id)
                if state.record.answers_only:
                    await self._play_bots(state)
                    await self._hall.showings.give_up(game_id)
                elif state.record.is_behind:
                    await self._mend(state)

    async def _mend(self, state: State) -> None:
        try:
            await self._show(self._in_channel(state.record), state, fresh=False)
        except discord.HTTPException as error:
            if error.status < 500:  # trying again would get the same answer
                await self._hall.showings.give_up(state.record.id)
            raise

    def _lock(self, game_id: int) -> asyncio.Lock:
        """Updates take turns, or a slow one could cover a newer board with an older one."""
        return self._locks.setdefault(game_id, asyncio.Lock())

    async def _show(
        self, reply: Reply, state: State, footer: Card = _NOTHING, *, fresh: bool
    ) -> None:
        if state.bot_to_move:
            thinking = asyncio.create_task(self._play_bots(state))
            await asyncio.wait([thinking], timeout=0 if state.has_slow_bot else _PATIENCE)
            if not thinking.done():
                with unattended():  # the next update has its own try
                    reply, fresh = await self._put(reply, state, fresh=fresh), False
            state, apology = await thinking
            footer += apology
        await self._put(reply, state, footer, fresh=fresh)

    async def _play_bots(self, state: State) -> tuple[State, Card]:
        sessions = self._hall.sessions_of(state.record)
        try:
            return await sessions.play_bots(state), _NOTHING
        except (Gone, sqlite3.Error):
            raise
        except Exception as error:
            apology = incident(error, "My engine failed, so I played a simple move.")
            return await sessions.play_bots(await self._hall.latest(state), simply=True), apology

    async def _put(
        self, reply: Reply, state: State, footer: Card = _NOTHING, *, fresh: bool
    ) -> Reply:
        """Deliver the game's card, and return the reply that now holds it."""
        record = state.record
        card = await self._draw(reply, state) + footer
        if state.to_call and record.is_behind:
            card, fresh = replace(card, pings=[state.to_call]), True  # an edit notifies nobody
        try:
            message_id = await (reply.send(card) if fresh else reply.edit(card))
        except UNDELIVERED as error:
            if isinstance(reply, ChannelReply) or record.answers_only:
                raise
            log.info("An answer failed, so game %d goes to its channel: %s", record.id, error)
            reply = self._in_channel(record)
            return await self._put(reply, state, footer, fresh=fresh)

        # A game that waits for the bot still counts as behind, so that a restart finds it.
        showing = Showing(message_id, record.revision - state.bot_to_move)
        old = await self._hall.showings.note(record.id, showing)
        if old and not record.answers_only and self._tidying.spend():
            remnant = views.remnant(state, old.revision)
            await self._in_channel(record).retire(old.message_id, remnant)
        return reply

    async def _draw(self, reply: Reply, state: State, pick: Pick | None = None) -> Card:
        if not isinstance(state, Table):
            return views.card(state, may_attach=False)
        try:
            return await self._drawing.run(views.card, state, pick, may_attach=reply.may_attach)
        except Exception as error:
            apology = incident(error, "I couldn't draw the picture, so this board is in text.")
            return views.card(state, pick, may_attach=False) + apology

    def _is_buried(self, record: Record) -> bool:
        """Only a change to the game moves its message, so that picking a marble never does."""
        if record.showing is None or not record.is_behind:
            return False
        latest = self._latest_chat.get(record.channel_id, [])
        return sum(later > record.showing.message_id for later in latest) == _BURIED_UNDER

    def _in_channel(self, record: Record) -> ChannelReply:
        message_id = record.showing.message_id if record.showing else None
        return ChannelReply(self._client, record.channel_id, message_id)
