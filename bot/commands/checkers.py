"""`/checkers`, and the buttons under a board."""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot.commands.routing import Typed, choices, handles
from bot.delivery.answering import answering
from bot.delivery.boards import Boards
from bot.delivery.replies import InteractionReply
from bot.sessions.checkers import CheckersSessions
from bot.views import cards
from bot.views import checkers as views
from bot.views.actions import MakeMove, PickMarble, PutBack, StartCheckers, StopCheckers
from bot.views.checkers import Pick
from bot.views.suggestions import suggest_moves
from engine.checkers.levels import DEFAULT_LEVEL, Level
from engine.checkers.notation import read_path
from engine.checkers.rules import Corners
from engine.errors import Refusal


class Checkers(commands.Cog):
    group = app_commands.Group(name="checkers", description="Chinese checkers")

    def __init__(self, sessions: CheckersSessions, boards: Boards) -> None:
        self._sessions = sessions
        self._boards = boards

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await asyncio.gather(*map(self._boards.catch_up, await self._sessions.behind()))

    @group.command(description="Play Chinese checkers against the bot")
    @app_commands.describe(
        level=f"How well the bot plays (default {DEFAULT_LEVEL})",
        corners="The side corners: open (the default), pass through only, or closed",
        first="Whether you move first (default yes)",
    )
    @app_commands.choices(level=choices(Level), corners=choices(Corners))
    async def play(
        self,
        interaction: discord.Interaction,
        level: str = DEFAULT_LEVEL,
        corners: str = Corners.OPEN,
        first: bool = True,
    ) -> None:
        async with answering(interaction) as reply:
            await self.on_start(reply, StartCheckers(Level(level), Corners(corners), first))

    @group.command(description="Type a move")
    @app_commands.describe(move="From where to where, such as o1-m7")
    async def move(self, interaction: discord.Interaction, move: Typed) -> None:
        async with answering(interaction) as reply:
            table = await self._sessions.move(reply.request, read_path(move))
            await self._boards.post(reply, table)

    @move.autocomplete("move")
    async def suggest(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            table = await self._sessions.on_turn(InteractionReply(interaction).request)
        except Refusal:
            return []
        return suggest_moves(table.game.position, typed)

    @group.command(description="Bring the board to the bottom of the channel")
    @app_commands.describe(text="Draw this game with characters instead of a picture")
    async def show(self, interaction: discord.Interaction, text: bool = False) -> None:
        async with answering(interaction) as reply:
            await self._boards.post(reply, await self._sessions.show(reply.request, as_text=text))

    @group.command(description="Resign your game")
    async def resign(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            table = await self._sessions.seated(reply.request)
            await reply.send(views.confirm_stop(table, reply.request.user_id), private=True)

    @handles(StartCheckers)
    async def on_start(self, reply: InteractionReply, action: StartCheckers) -> None:
        table = await self._sessions.start(
            reply.request, action.level, action.corners, action.first
        )
        await self._boards.post(reply, table)

    @handles(PickMarble)
    async def on_pick(self, reply: InteractionReply, action: PickMarble) -> None:
        async with self._boards.mending(reply, action.game):
            table = await self._sessions.on_turn(reply.request, action.game, action.revision)
            await self._boards.update(reply, table, Pick(action.hole, action.page))

    @handles(PutBack)
    async def on_put_back(self, reply: InteractionReply, action: PutBack) -> None:
        async with self._boards.mending(reply, action.game):
            table = await self._sessions.on_turn(reply.request, action.game, action.revision)
            await self._boards.update(reply, table)

    @handles(MakeMove)
    async def on_move(self, reply: InteractionReply, action: MakeMove) -> None:
        ends = (action.start, action.end)
        async with self._boards.mending(reply, action.game):
            table = await self._sessions.move(reply.request, ends, action.game, action.revision)
            await self._boards.update(reply, table)

    @handles(StopCheckers)
    async def on_stop(self, reply: InteractionReply, action: StopCheckers) -> None:
        table = await self._sessions.stop(reply.request, action.game)
        await reply.edit(cards.notice("You ended the game."))
        await self._boards.post(reply, table)
