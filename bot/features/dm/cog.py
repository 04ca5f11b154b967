"""Plain text in a DM: feedback for the bot, a guess in a game, or else a secret to solve."""

from contextlib import suppress

import discord
from discord import MessageType
from discord.ext import commands

from bot.core.request import Request
from bot.features.dm import views as chat
from bot.features.dm.views import Intent
from bot.features.help.views import guide
from bot.features.solver.cog import SolverCog
from bot.features.solver.service import SolverSession, Stage
from bot.features.solver.views import session as riddle_views
from bot.features.solver.views import transcript as views
from bot.games.rows import Kind, Slot
from bot.ui import cards
from bot.ui import game_view as games
from bot.ui.actions import AsWord, InSession
from bot.ui.answering import explaining
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.replies import ChannelReply, InteractionReply, Reply
from bot.ui.routing import handles
from engine.bulls.feedback import read_feedback
from engine.bulls.reading import BadCode, read_secret
from engine.checkers.levels import DEFAULT_LEVEL
from engine.errors import Refusal


class DmCog(BaseCog):
    def __init__(self, services: Services, solver: SolverCog) -> None:
        super().__init__(services)
        self._solver = solver
        self._sessions = solver.riddles

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        is_chat = message.type in (MessageType.default, MessageType.reply)
        if message.guild or message.author.bot or not is_chat:
            return
        reply = ChannelReply(self.client, message.channel.id)
        request = Request(message.author.id, message.channel.id, None, message.author.display_name)
        if await self.admission.admits_dm(message, reply):
            async with explaining(reply):
                await self._read(reply, request, message.content)

    @handles(AsWord)
    async def on_word(self, reply: InteractionReply, action: AsWord) -> None:
        await self._read_code(reply, reply.request, action.text)

    async def _read(self, reply: Reply, request: Request, text: str) -> None:
        if text.lstrip().startswith("/"):
            await reply.send(views.not_a_command())
        elif intent := chat.read_intent(text):
            card = await self._respond(request, intent)
            with suppress(BadCode):
                is_guess = bool(await self.registry.awaiting_guess(request))
                card += chat.as_word(read_secret(text), is_guess=is_guess)
            await reply.send(card)
        else:
            await self._read_code(reply, request, text)

    async def _respond(self, request: Request, intent: Intent) -> Card:
        """Nothing that can't be undone happens without a tap, in case it was a word after all."""
        match intent:
            case Intent.GREETING:
                return chat.greeting()
            case Intent.THANKS:
                return chat.thanks()
            case Intent.HELP:
                return guide(DEFAULT_LEVEL)
        bulls, checkers = [await self.registry.occupant(request, slot) for slot in Slot]
        if intent is Intent.HINT:
            if bulls and bulls.kind is Kind.BULLS:
                return chat.offer_hint(bulls.id)
            return chat.no_hint(has_checkers=checkers is not None)
        if session := await self._sessions.find(request):
            stop = InSession(session.row.id, session.row.revision, "quit")
            return cards.confirmation("Stop guessing at your secret?", stop)
        if running := [row for row in (bulls, checkers) if row]:
            latest = max(running, key=lambda row: row.active_at)
            return games.confirm_stop(self.registry.read(latest), request)
        return chat.nothing_to_stop()

    async def _read_code(self, reply: Reply, request: Request, text: str) -> None:
        session = await self._sessions.find(request)
        game = await self.registry.awaiting_guess(request)
        if session and await self._answers(reply, session, text, may_be_secret=game is None):
            return
        try:
            code = read_secret(text)
        except BadCode as problem:
            await reply.send(
                riddle_views.not_feedback() if session else views.not_a_secret(problem)
            )
            return
        if game:
            await self._guess(reply, request, code, game.id)
        else:
            await reply.send(await self._solver.transcript(reply, code))

    async def _answers(
        self, reply: Reply, session: SolverSession, text: str, *, may_be_secret: bool
    ) -> bool:
        """Take the text as the answer that a solve is waiting for, if that is what it is."""
        if session.progress.stage is not Stage.ASKING and may_be_secret:
            secret = read_secret(text)
            await self._sessions.reveal(session, secret)
            await reply.send(riddle_views.post_mortem(session, secret))
        elif feedback := read_feedback(text):
            session = await self._sessions.answer(session, feedback)
            await reply.send(riddle_views.question(session, may_type=True))
        else:
            return False
        return True

    async def _guess(self, reply: Reply, request: Request, code: str, game_id: int) -> None:
        try:
            state = await self.registry.guess(request, code, game_id)
        except Refusal as refusal:
            await reply.send(views.taken_as_a_guess(code, game_id, refusal))
        else:
            await self.presenter.post(reply, state, views.taken_as_a_guess(code, game_id))
