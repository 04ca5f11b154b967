"""Sends the reminders that people have asked for."""

import asyncio
from datetime import datetime

import discord

from bot.core.i18n import _, speaking
from bot.core.preferences import PreferencesService
from bot.features.daily.actions import StopReminders
from bot.features.daily.reminders import Reminder, Reminders
from bot.features.daily.views import reminder as views
from bot.ui import cards
from bot.ui.cog import BaseCog, Services
from bot.ui.incidents import unattended
from bot.ui.replies import ChannelReply, InteractionReply
from bot.ui.routing import handles


class ReminderCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._reminders = Reminders(services.resources)
        self._preferences = PreferencesService(services.resources)
        services.jobs.append(self)

    async def run_if_due(self) -> None:
        await asyncio.gather(*map(self._send, await self._reminders.claim()))

    async def next_due(self) -> datetime | None:
        return await self._reminders.next_due()

    @handles(StopReminders)
    async def on_stop(self, reply: InteractionReply, _action: StopReminders) -> None:
        await self._preferences.change(reply.request.user_id, {"reminder": False})
        await reply.send(cards.notice(_("No more reminders. `/preferences` turns them on again.")))

    async def _send(self, owed: Reminder) -> None:
        with unattended(), speaking(owed.language):
            try:
                dm = await self.client.create_dm(discord.Object(owed.user_id))
                await ChannelReply(self.client, None, dm.id).send(views.reminder(owed))
            except discord.Forbidden:  # Discord counts refusals against the bot
                await self._preferences.change(owed.user_id, {"reminder": False})
