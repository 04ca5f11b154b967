"""Plain text in a DM: feedback for the bot, a guess in a game, or else a secret to solve."""

import discord
from discord import MessageType
from discord.ext import commands

from bot.commands.feature import Feature, Kit
from bot.commands.solver import Solver
from bot.delivery.answering import explaining
from bot.delivery.replies import ChannelReply, Reply
from bot.sessions.request import Request
from bot.sessions.riddles import Riddle, Stage
from bot.views import riddle as riddle_views
from bot.views import solve as views
from engine.bulls.feedback import read_feedback
from engine.bulls.reading import BadCode, read_secret
from engine.errors import Refusal


class Chat(Feature):
    def __init__(self, kit: Kit, solver: Solver) -> None:
        super().__init__(kit)
        self._solver = solver
        self._riddles = solver.riddles

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        is_chat = message.type in (MessageType.default, MessageType.reply)
        if message.guild or message.author.bot or not is_chat:
            return
        reply = ChannelReply(self.client, message.channel.id)
        request = Request(message.author.id, message.channel.id, guild_id=None)
        if await self.gate.admits_dm(message, reply):
            async with explaining(reply):
                await self._read(reply, request, message.content)

    async def _read(self, reply: Reply, request: Request, text: str) -> None:
        if text.lstrip().startswith("/"):
            await reply.send(views.not_a_command())
            return
        riddle = await self._riddles.find(request)
        game = await self.hall.awaiting_guess(request)
        if riddle and await self._answers(reply, riddle, text, may_be_secret=game is None):
            return
        try:
            code = read_secret(text)
        except BadCode as problem:
            await reply.send(riddle_views.not_feedback() if riddle else views.not_a_secret(problem))
            return
        if game:
            await self._guess(reply, request, code, game.id)
        else:
            await reply.send(await self._solver.transcript(reply, code))

    async def _answers(
        self, reply: Reply, riddle: Riddle, text: str, *, may_be_secret: bool
    ) -> bool:
        """Take the text as the answer that a solve is waiting for, if that is what it is."""
        if riddle.progress.stage is not Stage.ASKING and may_be_secret:
            secret = read_secret(text)
            await self._riddles.reveal(riddle, secret)
            await reply.send(riddle_views.post_mortem(riddle, secret))
        elif feedback := read_feedback(text):
            riddle = await self._riddles.answer(riddle, feedback)
            await reply.send(riddle_views.question(riddle, may_type=True))
        else:
            return False
        return True

    async def _guess(self, reply: Reply, request: Request, code: str, game_id: int) -> None:
        try:
            state = await self.hall.guess(request, code, game_id)
        except Refusal as refusal:
            await reply.send(views.taken_as_a_guess(code, refusal))
        else:
            await self.displays.post(reply, state, views.taken_as_a_guess(code))
