"""Plain text in a DM."""

import asyncio
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord
from discord import MessageType
from discord.ext import commands

from bot.core.i18n import ENGLISH, language_of, speaking
from bot.core.preferences import PreferencesService
from bot.core.request import Request
from bot.features.dm import views
from bot.features.dm.interpreter import Interpreter
from bot.ui.display import Display
from bot.ui.receiving.admission import Admission
from bot.ui.receiving.answering import explaining
from bot.ui.sending.conversations import Conversations
from bot.ui.sending.person_reply import DmReply


@dataclass
class DmCog(commands.Cog):
    client: discord.Client
    admission: Admission
    preferences: PreferencesService
    conversations: Conversations
    interpreter: Interpreter

    def __post_init__(self) -> None:
        self._one_at_a_time: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Note the language of someone's Discord, since their DMs will not say it."""
        user_id, language = interaction.user.id, language_of(interaction.locale.value)
        is_command = interaction.type is discord.InteractionType.application_command
        may_be_news = language != ENGLISH or interaction.context.dm_channel
        if not (is_command and may_be_news):
            return
        if (await self.preferences.get(user_id)).discord_language != language:
            await self.preferences.change(user_id, {"discord_language": language})

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        author, is_chat = message.author, message.type in (MessageType.default, MessageType.reply)
        if message.guild or author.bot or not is_chat:
            return
        request = Request(author.id, message.channel.id, guild_id=None, name=author.display_name)
        theirs = await self.preferences.get(author.id)
        display = Display(board=theirs.board)
        reply = DmReply(self.client, self.conversations, request, display)
        with speaking(theirs.dm_language):
            if await self.admission.admits_dm(message, reply):
                # Each text is read against the card that the one before it brought.
                turn = self._one_at_a_time.setdefault(author.id, asyncio.Lock())
                async with turn, explaining(reply):
                    await self._answer(reply, message.content)

    async def _answer(self, reply: DmReply, text: str) -> None:
        if text.lstrip().startswith("/"):
            await reply.send(views.not_a_command())
        else:
            await self.interpreter.answer(reply, text)
