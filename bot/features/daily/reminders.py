"""The DM that warns a player before their streak ends."""

from dataclasses import dataclass

import discord
from discord import ButtonStyle

from bot.core.i18n import _, ngettext, use_language
from bot.core.markup import countdown
from bot.core.request import Request
from bot.features.daily.reminders_service import Reminder, ReminderService
from bot.features.daily.views import todays_button
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import PlainText
from bot.ui.context import Cog
from bot.ui.receiving.routing import handles
from bot.ui.sending.http import DMS_CLOSED, with_timeout
from bot.ui.sending.replies import InteractionReply, MessageReply
from engine.bulls.codes import Mode


class StopReminders(Action, tag="unremind"):
    pass


@dataclass
class ReminderCog(Cog):
    reminders: ReminderService

    async def send(self, user_id: int) -> None:
        if (reminder := await self.reminders.due(user_id)) is None:
            return
        with use_language(reminder.language):
            message = _reminder_message(reminder)
        try:
            dm = await with_timeout(self.context.client.create_dm(discord.Object(user_id)))
            request = Request(user_id, dm.id, guild_id=None)
            reply = MessageReply(self.context.client, request)
            await reply.send(
                message._replace(nonce=f"{user_id:x}-{reminder.ends_at.toordinal():x}")
            )
        except discord.HTTPException as error:
            if error.code not in DMS_CLOSED:
                raise
            # Discord counts each failed DM against the bot.
            await self.preferences.change(user_id, {"reminder": False})
        await self.reminders.mark_sent(user_id)

    @handles(StopReminders)
    async def on_stop(self, reply: InteractionReply, _action: StopReminders) -> None:
        await self.preferences.change(reply.request.user_id, {"reminder": False})
        await reply.send(cards.notice(_("No more reminders. `/preferences` turns them on again.")))


def _reminder_message(reminder: Reminder) -> PlainText:
    text = ngettext(
        "Your {count}-day streak ends {in_a_while}. Solve one of today's puzzles to keep it.",
        "Your {count}-day streak ends {in_a_while}. Solve one of today's puzzles to keep it.",
        reminder.streak,
        in_a_while=countdown(reminder.ends_at),
    )
    play = [todays_button(mode, ButtonStyle.primary) for mode in (Mode.WORDS, Mode.DIGITS)]
    return PlainText(f"🔥 {text}", buttons=[*play, StopReminders().button(_("Turn off reminders"))])
