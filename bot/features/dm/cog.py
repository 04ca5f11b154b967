"""Plain text in a DM: talk, which is answered here, or else something for a feature to read."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord
from discord import MessageType
from discord.ext import commands

from bot.core.i18n import ENGLISH, language_of, speaking
from bot.core.preferences import PreferencesService
from bot.core.request import Request
from bot.features.dm import views
from bot.features.dm.intents import Intent, read_intent
from bot.games.registry import GameRegistry
from bot.ui.cards import Card
from bot.ui.feature import DmReader, Help
from bot.ui.games.view import GameViews
from bot.ui.guide import guide
from bot.ui.receiving.admission import Admission
from bot.ui.receiving.answering import explaining
from bot.ui.sending.replies import ChannelReply, Reply


@dataclass
class DmCog(commands.Cog):
    client: discord.Client
    admission: Admission
    preferences: PreferencesService
    games: GameRegistry
    game_views: GameViews
    readers: Sequence[DmReader]
    help: Sequence[Help]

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
        reply = ChannelReply(self.client, None, message.channel.id)
        request = Request(author.id, message.channel.id, guild_id=None, name=author.display_name)
        with speaking((await self.preferences.get(author.id)).dm_language):
            if await self.admission.admits_dm(message, reply):
                async with explaining(reply):
                    await self._read(reply, request, message.content)

    async def _read(self, reply: Reply, request: Request, text: str) -> None:
        if text.lstrip().startswith("/"):
            await reply.send(views.not_a_command())
        elif talk := read_intent(text):
            intent, language = talk
            with speaking(language):
                card = await self._respond(request, intent)
                for reader in self.readers:
                    card += await reader.offer_instead(request, text)
            await reply.send(card)
        else:
            for reader in self.readers:
                if await reader.read(reply, request, text):
                    return

    async def _respond(self, request: Request, intent: Intent) -> Card:
        """Answer talk. It may be a word after all, so nothing is changed without a tap."""
        match intent:
            case Intent.GREETING:
                return views.greeting([reader.introduction() for reader in self.readers])
            case Intent.THANKS:
                return views.thanks()
            case Intent.HELP:
                return guide(self.help)
            case Intent.HINT:
                return await self._offer_hint(request)
            case Intent.STOP:
                return await self._offer_stop(request)

    async def _offer_hint(self, request: Request) -> Card:
        for reader in self.readers:
            if offer := await reader.offer_hint(request):
                return offer
        return views.no_hint()

    async def _offer_stop(self, request: Request) -> Card:
        for reader in self.readers:
            if offer := await reader.offer_stop(request):
                return offer
        if running := await self.games.occupants(request):
            state = self.games.read(max(running, key=lambda row: row.active_at))
            return self.game_views.of(state).confirm_stop(state, request)
        return views.nothing_to_stop()
