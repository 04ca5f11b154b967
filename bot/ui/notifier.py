"""Calls people to a game when it is their turn, unless they are already watching it."""

from contextlib import suppress

import discord

from bot.core.expiring import Expiring
from bot.core.service import Clock
from bot.games.matches import LIVE
from bot.games.messages import Showings
from bot.games.rows import Kind, Record
from bot.games.service import State
from bot.ui import game_view as views
from bot.ui.cards import PlainText
from bot.ui.incidents import UNDELIVERED, unattended
from bot.ui.replies import ChannelReply, InteractionReply, Reply


class Notifier:
    def __init__(self, client: discord.Client, showings: Showings, clock: Clock) -> None:
        self._client = client
        self._showings = showings
        self._watching: Expiring[tuple[int, int], bool] = Expiring(LIVE, clock)

    def note_activity(self, channel_id: int, user_id: int) -> None:
        self._watching.set((channel_id, user_id), True)

    def is_watching(self, record: Record, user_id: int | None) -> bool:
        return bool(self._watching.get((record.channel_id, user_id or 0)))

    async def turn_began(self, reply: Reply, state: State) -> None:
        record, user_id = state.record, state.to_call
        is_news = record.kind is Kind.INVITATION or not self.is_watching(record, user_id)
        is_owed = bool(user_id and is_news and await self._showings.claim_notification(record))
        await self.replace(reply, record, views.notification(state) if is_owed else None)

    async def replace(self, reply: Reply, record: Record, new: PlainText | None) -> None:
        """Keep only a game's latest notification in its channel."""
        if new is None and record.notification_id is None:
            return
        channel = ChannelReply(self._client, record.channel_id, may_post=reply.may_post)
        if record.notification_id and channel.may_edit:
            with suppress(*UNDELIVERED):
                await channel.delete(record.notification_id)
        with unattended():
            message_id = await self.send(reply, record, new) if new else None
            await self._showings.note_notification(record.id, message_id)

    async def send(self, reply: Reply, record: Record, text: PlainText) -> int | None:
        if reply.may_post:
            return await ChannelReply(self._client, record.channel_id).send(text)
        return await reply.send(text) if isinstance(reply, InteractionReply) else None
