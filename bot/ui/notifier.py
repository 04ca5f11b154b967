"""Calls people to a game when it is their turn, unless they are already watching it."""

from contextlib import suppress

import discord

from bot.core.expiring import Expiring
from bot.core.i18n import speaking
from bot.core.service import Clock
from bot.games.matches import LIVE
from bot.games.messages import GameMessages
from bot.games.rows import GameRow
from bot.games.state import GameState
from bot.ui.cards import PlainText
from bot.ui.game_view import GameViews
from bot.ui.incidents import UNDELIVERED, unattended
from bot.ui.replies import ChannelReply, InteractionReply, Reply


class Notifier:
    def __init__(
        self, client: discord.Client, messages: GameMessages, views: GameViews, clock: Clock
    ) -> None:
        self._client = client
        self._views = views
        self._messages = messages
        self._watching: Expiring[tuple[int, int], bool] = Expiring(LIVE, clock)

    def note_activity(self, channel_id: int, user_id: int) -> None:
        self._watching.set((channel_id, user_id), True)

    def is_watching(self, row: GameRow, user_id: int | None) -> bool:
        return bool(self._watching.get((row.channel_id, user_id or 0)))

    async def turn_began(self, reply: Reply, state: GameState) -> None:
        row, user_id = state.row, state.to_call
        text = None
        is_news = state.is_news or not self.is_watching(row, user_id)
        if user_id and is_news and await self._messages.claim_notification(row):
            text = self.text(state, user_id, is_reminder=False)
        await self.replace(reply, row, text)

    def text(self, state: GameState, user_id: int, *, is_reminder: bool) -> PlainText:
        view = self._views.of(state)
        with speaking(state.row.language):
            return view.reminder(user_id) if is_reminder else view.notification(state, user_id)

    async def replace(self, reply: Reply, row: GameRow, new: PlainText | None) -> None:
        """Keep only a game's latest notification in its channel."""
        if new is None and row.notification_id is None:
            return
        channel = ChannelReply(self._client, row.guild_id, row.channel_id, may_post=reply.may_post)
        if row.notification_id and channel.may_edit:
            with suppress(*UNDELIVERED):
                await channel.delete(row.notification_id)
        with unattended():
            message_id = await self.send(reply, row, new) if new else None
            await self._messages.note_notification(row.id, message_id)

    async def send(self, reply: Reply, row: GameRow, text: PlainText) -> int | None:
        if reply.may_post:
            return await ChannelReply(self._client, row.guild_id, row.channel_id).send(text)
        return await reply.send(text) if isinstance(reply, InteractionReply) else None
