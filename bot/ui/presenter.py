"""Keeps one up-to-date message for each game, and lets the bot take its turns."""

import asyncio
import logging
import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.core.expiring import Expiring
from bot.core.i18n import _, speaking
from bot.core.service import Resources
from bot.games.messages import GameMessages
from bot.games.registry import GameRegistry
from bot.games.rows import GameMessage, GameRow
from bot.games.state import GameState
from bot.games.store import Gone
from bot.ui import access, cards
from bot.ui.cards import Card
from bot.ui.game_view import GameView, GameViews
from bot.ui.incidents import UNDELIVERED, incident, unattended
from bot.ui.notifier import Notifier
from bot.ui.rate_limit import RateLimit
from bot.ui.replies import ChannelReply, Editor, InteractionReply, Reply, compiling
from bot.ui.token_bucket import TokenBucket

log = logging.getLogger(__name__)

_PATIENCE = 0.6
"""Seconds to wait for a quick bot, so that its move can share one update with the person's."""
_CATCH_UPS_AT_ONCE = 10
_BURIED_UNDER = 3
"""Messages."""
_TOKEN_LIFE = timedelta(minutes=14)
"""An interaction's, less a margin."""
_NOTHING = Card([])


class GamePresenter:
    def __init__(
        self,
        client: discord.Client,
        resources: Resources,
        registry: GameRegistry,
        views: GameViews,
        rate_limit: RateLimit,
    ) -> None:
        self._client = client
        self._registry = registry
        self._views = views
        self._messages = GameMessages(resources)
        self._workers = resources.workers
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._catching_up = asyncio.Semaphore(_CATCH_UPS_AT_ONCE)
        # Discord allows 50 requests a second. Past a fifth of that, old messages are left be.
        self._tidying = TokenBucket(per_second=10, most_saved=200)
        self._rate_limit = rate_limit
        self._latest_chat: defaultdict[int, list[int]] = defaultdict(list)
        self._editors: Expiring[int, Editor] = Expiring(_TOKEN_LIFE, resources.clock)
        """By message, where the bot can reach one only through the interaction that made it."""
        self.notifier = Notifier(client, self._messages, views, resources.clock)

    async def post(self, reply: Reply, state: GameState, footer: Card = _NOTHING) -> None:
        """Show the game in a new message, and collapse the old one."""
        async with self._lock(state.row.id):
            if state.row.seats:  # in a shared game, each guess has a message of its own
                state = await self._registry.latest(state)
            await self._show(reply, state, footer, fresh=True)
        if state.row.message is None and isinstance(reply, InteractionReply):
            await self._explain_access(reply, state.row)

    async def update(self, reply: Reply, state: GameState, footer: Card = _NOTHING) -> None:
        """Show the game in the message that was pressed, or below if that has been buried."""
        async with self._lock(state.row.id):
            state = await self._registry.latest(state)
            await self._show(
                reply, state, footer, fresh=reply.may_post and self._is_buried(state.row)
            )

    async def preview(self, reply: Reply, state: GameState, view: GameView[Any]) -> None:
        """Show half a move, through another view. It is stored nowhere but in the buttons."""
        async with self._lock(state.row.id):
            latest = await self._registry.latest(state)
            is_current = latest.row.revision == state.row.revision
            await reply.edit(await self._draw(reply, latest, view if is_current else None))

    async def call(self, state: GameState, *, is_reminder: bool) -> None:
        """Notify whoever the game is waiting for, with the game brought into view if need be."""
        row = state.row
        channel = self._in_channel(row)
        user_id = state.awaited.user_id if is_reminder and state.awaited else state.to_call
        if not user_id or not channel.may_post or self.notifier.is_watching(row, user_id):
            return
        async with self._catching_up, self._lock(row.id):
            state = await self._registry.latest(state)
            if state.row.revision == row.revision:
                if is_reminder or self._has_chat_below(state.row):
                    await self._put(channel, state, fresh=True)
                text = self.notifier.text(state, user_id, is_reminder=is_reminder)
                await self.notifier.replace(channel, state.row, text)

    async def refresh(self, row: GameRow) -> None:
        """Redraw a game where it stands, or collapse its message if the game has been erased."""
        if row.message is None:
            return
        with unattended():
            async with self._lock(row.id):
                try:
                    state = await self._registry.get(row.id)
                except Gone:
                    with speaking(row.language):
                        erased = cards.notice(cards.small(_("This game has been erased.")))
                    await self._overwrite(row, row.message.message_id, erased)
                else:
                    await self._mend(state)

    def note_chat(self, channel_id: int, message_id: int) -> None:
        latest = self._latest_chat[channel_id]
        latest[:] = [*latest, message_id][-_BURIED_UNDER:]

    async def catch_up_on_all(self) -> None:
        await self.catch_up(await self._messages.behind())

    async def catch_up(self, game_ids: Iterable[int]) -> None:
        """Make the moves that are owed and mend the messages, with nobody having asked."""
        await asyncio.gather(*map(self._catch_up, game_ids))

    async def _catch_up(self, game_id: int) -> None:
        with unattended(), suppress(Gone):
            async with self._catching_up, self._lock(game_id):
                state = await self._registry.get(game_id)
                if state.row.is_behind:
                    await self._mend(state)

    async def _mend(self, state: GameState) -> None:
        row, channel = state.row, self._in_channel(state.row)
        if not channel.may_post:
            state, _apology = await self._play_bots(state)
            if row.message:
                card = await self._draw(channel, state)
                await self._overwrite(row, row.message.message_id, card)
            await self._messages.give_up(row.id)
            return
        try:
            await self._show(channel, state, fresh=False)
        except discord.HTTPException as error:
            if error.status < 500:  # trying again would get the same answer
                await self._messages.give_up(row.id)
            raise

    def _lock(self, game_id: int) -> asyncio.Lock:
        """Updates take turns, or a slow one could cover a newer board with an older one."""
        return self._locks.setdefault(game_id, asyncio.Lock())

    async def _show(
        self, reply: Reply, state: GameState, footer: Card = _NOTHING, *, fresh: bool
    ) -> None:
        if state.bot_to_move:
            thinking = asyncio.create_task(self._play_bots(state))
            await asyncio.wait([thinking], timeout=0 if state.has_slow_bot else _PATIENCE)
            if not thinking.done():
                with unattended():  # the next update has its own try
                    is_ready = self._workers.search_kernels.is_ready.is_set()
                    why = _NOTHING if is_ready else compiling()
                    reply, fresh = await self._put(reply, state, why, fresh=fresh), False
            state, apology = await thinking
            footer += apology
        await self._put(reply, state, footer, fresh=fresh)

    async def _play_bots(self, state: GameState) -> tuple[GameState, Card]:
        service = self._registry.service_of(state.row)
        try:
            return await service.play_bots(state), _NOTHING
        except (Gone, sqlite3.Error):
            raise
        except Exception as error:
            apology = incident(error, _("My engine failed, so I played a simple move."))
            return await service.play_bots(
                await self._registry.latest(state), fallback=True
            ), apology

    async def _put(
        self, reply: Reply, state: GameState, footer: Card = _NOTHING, *, fresh: bool
    ) -> Reply:
        """Deliver the game's card, and return the reply that now holds it."""
        row = state.row
        card = await self._draw(reply, state) + footer
        try:
            message_id = await (reply.send(card) if fresh else reply.edit(card))
        except UNDELIVERED as error:
            if isinstance(reply, ChannelReply) or not reply.may_post:
                raise
            log.info("An answer failed, so game %d goes to its channel: %s", row.id, error)
            reply = ChannelReply(self._client, row.guild_id, row.channel_id, _message_id(row))
            return await self._put(reply, state, footer, fresh=fresh)
        if isinstance(reply, InteractionReply) and not reply.may_post:
            self._editors.set(message_id, reply.editor)

        # A game that waits for the bot still counts as behind, so that a restart finds it.
        message = GameMessage(message_id, row.revision - state.bot_to_move)
        old = await self._messages.note(row.id, message, reply.may_post)
        if row.is_behind and not state.bot_to_move:
            await self.notifier.turn_began(reply, state)
        if old and not self._rate_limit.has_backlog and self._tidying.spend():
            seen_now = replace(row, may_post=reply.may_post)
            with speaking(row.language):
                collapsed = self._views.of(state).collapsed(state, old.revision)
            await self._overwrite(seen_now, old.message_id, collapsed)
        return reply

    async def _overwrite(self, row: GameRow, message_id: int, card: Card) -> None:
        """By whatever means there are. Failing only leaves a message out of date."""
        channel, editor = self._in_channel(row), self._editors.get(message_id)
        if editor or channel.may_edit:
            try:
                await (editor or channel.editor(message_id))(card)
            except discord.HTTPException as error:
                log.debug("Could not edit message %d: %s", message_id, error)

    async def _explain_access(self, reply: InteractionReply, row: GameRow) -> None:
        """Tell whoever starts a game where the bot can't post, the first time that they do."""
        card = None if reply.may_post else access.explain(reply.interaction, row.user_installed)
        if card and not await self._messages.shut_out_before(row):
            await reply.send(card, private=True)

    async def _draw(
        self, reply: Reply, state: GameState, view: GameView[Any] | None = None
    ) -> Card:
        view = view or self._views.of(state)
        with speaking(state.row.language):
            if not view.has_picture:
                return view.card(state, may_attach=False)
            try:
                return await self._workers.drawing.run(
                    view.card, state, may_attach=reply.may_attach
                )
            except Exception as error:
                sentence = _("I couldn't draw the picture, so this board is in text.")
                return view.card(state, may_attach=False) + incident(error, sentence)

    def _is_buried(self, row: GameRow) -> bool:
        """Only a change to the game moves its message, so that picking a marble never does."""
        return row.is_behind and self._has_chat_below(row)

    def _has_chat_below(self, row: GameRow) -> bool:
        if row.message is None:
            return False
        latest = self._latest_chat.get(row.channel_id, [])
        return sum(later > row.message.message_id for later in latest) == _BURIED_UNDER

    def _in_channel(self, row: GameRow) -> ChannelReply:
        may_post = row.may_post and not row.user_installed
        return ChannelReply(
            self._client, row.guild_id, row.channel_id, _message_id(row), may_post=may_post
        )


def _message_id(row: GameRow) -> int | None:
    return row.message.message_id if row.message else None
