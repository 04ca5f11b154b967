"""Calls people to a game when it is their turn, unless they are already watching it."""

from contextlib import suppress

import discord

from bot.core.expiring import Expiring
from bot.core.service import Clock
from bot.games.matches import LIVE
from bot.games.messages import GameMessages
from bot.games.rows import GameRow, Kind
from bot.games.service import GameState
from bot.ui import game_view as views
from bot.ui.cards import PlainText
from bot.ui.incidents import UNDELIVERED, unattended
from bot.ui.replies import ChannelReply, InteractionReply, Reply


class Notifier:
    def __init__(self, client: discord.Client, messages: GameMessages, clock: Clock) -> None:
        self._client = client
        self._showings = messages
        self._watching: Expiring[tuple[int, int], bool] = Expiring(LIVE, clock)

    def note_activity(self, channel_id: int, user_id: int) -> None:
        self._watching.set((channel_id, user_id), True)

    def is_watching(self, row: GameRow, user_id: int | None) -> bool:
        return bool(self._watching.get((row.channel_id, user_id or 0)))

    async def turn_began(self, reply: Reply, state: GameState) -> None:
        row, user_id = state.row, state.to_call
        is_news = row.kind is Kind.INVITATION or not self.is_watching(row, user_id)
        is_owed = bool(user_id and is_news and await self._showings.claim_notification(row))
        await self.replace(reply, row, views.notification(state) if is_owed else None)

    async def replace(self, reply: Reply, row: GameRow, new: PlainText | None) -> None:
        """Keep only a game's latest notification in its channel."""
        if new is None and row.notification_id is None:
            return
        channel = ChannelReply(self._client, row.channel_id, may_post=reply.may_post)
        if row.notification_id and channel.may_edit:
            with suppress(*UNDELIVERED):
                await channel.delete(row.notification_id)
        with unattended():
            message_id = await self.send(reply, row, new) if new else None
            await self._showings.note_notification(row.id, message_id)

    async def send(self, reply: Reply, row: GameRow, text: PlainText) -> int | None:
        if reply.may_post:
            return await ChannelReply(self._client, row.channel_id).send(text)
        return await reply.send(text) if isinstance(reply, InteractionReply) else None
