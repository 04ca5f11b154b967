"""`/solve`, and plain text in a DM."""

import discord
from discord import MessageType, app_commands
from discord.ext import commands

from bot.commands.routing import Typed, handles
from bot.delivery.answering import answering, explaining
from bot.delivery.histories import Histories
from bot.delivery.replies import ChannelReply, InteractionReply, Reply
from bot.sessions.base import Request
from bot.sessions.bulls import BullsSessions
from bot.views import solve as views
from bot.views.actions import Solve
from bot.views.cards import Card
from bot.workers import Pool
from engine.bulls.reading import BadCode, read_secret
from engine.bulls.solver import solve
from engine.errors import Refusal


class Solver(commands.Cog):
    def __init__(
        self, client: discord.Client, sessions: BullsSessions, histories: Histories, solving: Pool
    ) -> None:
        self._client = client
        self._sessions = sessions
        self._histories = histories
        self._solving = solving

    @app_commands.command(description="Give me a secret and watch me work it out")
    @app_commands.describe(secret="3 to 6 letters or digits. In a server, only you will see it")
    async def solve(self, interaction: discord.Interaction, secret: Typed) -> None:
        in_server = interaction.guild_id is not None
        async with answering(interaction, private=in_server) as reply:
            await reply.send(await self._transcript(read_secret(secret)), private=in_server)

    @handles(Solve)
    async def on_solve_instead(self, reply: InteractionReply, action: Solve) -> None:
        await reply.send(await self._transcript(read_secret(action.secret)))

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        is_chat = message.type in (MessageType.default, MessageType.reply)
        if message.guild or message.author.bot or not is_chat:
            return
        reply = ChannelReply(self._client, message.channel.id)
        request = Request(message.author.id, message.channel.id, guild_id=None)
        async with explaining(reply):
            await self._read_dm(reply, request, message.content)

    async def _read_dm(self, reply: Reply, request: Request, text: str) -> None:
        if text.lstrip().startswith("/"):
            await reply.send(views.not_a_command())
            return
        try:
            code = read_secret(text)
        except BadCode as problem:
            await reply.send(views.not_a_secret(problem))
            return
        if puzzle := await self._sessions.being_played(request):
            await self._guess(reply, request, code, puzzle.record.id)
        else:
            await reply.send(await self._transcript(code))

    async def _guess(self, reply: Reply, request: Request, code: str, game_id: int) -> None:
        try:
            puzzle = await self._sessions.guess(request, code, game_id)
        except Refusal as refusal:
            await reply.send(views.not_a_guess(code, refusal))
        else:
            await self._histories.post(reply, puzzle, typed_in_dm=True)

    async def _transcript(self, secret: str) -> Card:
        return views.transcript(await self._solving.run(solve, secret))
