"""Plain text in a DM: talk, feedback for the bot, a guess in a game, or else a secret to solve."""

import asyncio
from contextlib import suppress

import discord
from discord import MessageType
from discord.ext import commands

from bot.core.i18n import ENGLISH, language_of, speaking
from bot.core.preferences import PreferencesService
from bot.core.request import Request
from bot.core.server_settings import word_language
from bot.features.bulls.guessing import Guessing
from bot.features.bulls.shared import SharedGameService
from bot.features.checkers.service import CheckersService
from bot.features.dm import views
from bot.features.dm.actions import AsWord
from bot.features.dm.intents import Intent, read_intent
from bot.features.help.views import guide
from bot.features.solver.cog import SolverCog
from bot.features.solver.service import SolverSession, Stage
from bot.features.solver.views import session as session_views
from bot.ui.answering import explaining
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.replies import ChannelReply, InteractionReply, Reply
from bot.ui.routing import handles
from engine.bulls.detection import detect_secret
from engine.bulls.feedback import read_feedback
from engine.bulls.reading import BadCode, read_guess, read_secret
from engine.errors import Refusal


def setup(services: Services) -> None:
    services.cog(DmCog)


class DmCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._solver = services.cog(SolverCog)
        self._sessions = self._solver.sessions
        self._guessing = Guessing(services.resources, services.games)
        self._preferences = PreferencesService(services.resources)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        user_id, language = interaction.user.id, language_of(interaction.locale.value)
        is_command = interaction.type is discord.InteractionType.application_command
        if not is_command or (language == ENGLISH and not interaction.context.dm_channel):
            return
        if (await self._preferences.get(user_id)).discord_language != language:
            await self._preferences.change(user_id, {"discord_language": language})

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        author, is_chat = message.author, message.type in (MessageType.default, MessageType.reply)
        if message.guild or author.bot or not is_chat:
            return
        reply = ChannelReply(self.client, None, message.channel.id)
        request = Request(author.id, message.channel.id, guild_id=None, name=author.display_name)
        with speaking((await self._preferences.get(author.id)).dm_language):
            if await self.admission.admits_dm(message, reply):
                async with explaining(reply):
                    await self._read(reply, request, message.content)

    @handles(AsWord)
    async def on_word(self, reply: InteractionReply, action: AsWord) -> None:
        await self._read_code(reply, reply.request, action.text)

    async def _read(self, reply: Reply, request: Request, text: str) -> None:
        if text.lstrip().startswith("/"):
            await reply.send(views.not_a_command())
        elif talk := read_intent(text):
            intent, language = talk
            with speaking(language):
                card = await self._respond(request, intent)
                with suppress(BadCode):
                    is_guess = bool(await self._guessing.awaiting_text(request))
                    card += views.as_word(read_secret(text, word_language()), is_guess=is_guess)
            await reply.send(card)
        else:
            await self._read_code(reply, request, text)

    async def _respond(self, request: Request, intent: Intent) -> Card:
        """Nothing that can't be undone happens without a tap, in case it was a word after all."""
        match intent:
            case Intent.GREETING:
                return views.greeting()
            case Intent.THANKS:
                return views.thanks()
            case Intent.HELP:
                return guide()
        running = {row.kind: row for row in await self.games.occupants(request)}
        if intent is Intent.HINT:
            if shared := running.get(SharedGameService.kind):
                return views.offer_hint(shared.id)
            return views.no_hint(has_checkers=CheckersService.kind in running)
        if session := await self._sessions.find(request):
            return views.confirm_quit(session)
        if running:
            state = self.games.read(max(running.values(), key=lambda row: row.active_at))
            return self.views.of(state).confirm_stop(state, request)
        return views.nothing_to_stop()

    async def _read_code(self, reply: Reply, request: Request, text: str) -> None:
        session = await self._sessions.find(request)
        game = await self._guessing.awaiting_text(request)
        if session and await self._answers(reply, session, text, may_be_secret=game is None):
            return
        try:
            variant, code = await asyncio.to_thread(detect_secret, text, word_language())
        except Refusal as problem:
            await reply.send(views.not_feedback() if session else views.not_a_secret(problem))
            return
        if game is None:
            await reply.send(await self._solver.transcript(reply, variant, code))
            return
        try:
            state = await self._guessing.guess(request, text, game.id)
        except Refusal as refusal:
            await reply.send(views.refused_as_a_guess(variant, code, refusal))
        else:
            variant = state.settings.variant
            footer = views.taken_as_a_guess(variant, read_guess(variant, text), game.id)
            await self.presenter.post(reply, state, footer)

    async def _answers(
        self, reply: Reply, session: SolverSession, text: str, *, may_be_secret: bool
    ) -> bool:
        """Take the text as the answer that a solve is waiting for, if that is what it is."""
        if session.progress.stage is not Stage.ASKING and may_be_secret:
            secret = await self._sessions.reveal(session, text)
            await reply.send(session_views.post_mortem(session, secret))
        elif feedback := read_feedback(text):
            session = await self._sessions.answer(session, feedback)
            await reply.send(session_views.question(session, may_type=True))
        else:
            return False
        return True
