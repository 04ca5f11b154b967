"""`/help` and `/stop`."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.commands.routing import choices, handles
from bot.delivery.answering import answering
from bot.delivery.replies import InteractionReply
from bot.sessions.base import Request
from bot.sessions.bulls import BullsSessions
from bot.sessions.checkers import CheckersSessions
from bot.store.games import Kind
from bot.views import cards
from bot.views.actions import Cancel
from bot.views.bulls import confirm_give_up
from bot.views.checkers import confirm_stop
from bot.views.help import guide
from engine.errors import Refusal


class General(commands.Cog):
    def __init__(self, bulls: BullsSessions, checkers: CheckersSessions) -> None:
        self._bulls = bulls
        self._checkers = checkers

    @app_commands.command(description="How to play")
    async def help(self, interaction: discord.Interaction) -> None:
        async with answering(interaction) as reply:
            await reply.send(guide(), private=interaction.guild_id is not None)

    @app_commands.command(description="End the game that is running in this channel")
    @app_commands.describe(game="Which one, if both are running")
    @app_commands.choices(game=choices(Kind))
    async def stop(self, interaction: discord.Interaction, game: str | None = None) -> None:
        async with answering(interaction, private=True) as reply:
            request = reply.request
            if (game or await self._only_game(request)) == Kind.BULLS:
                card = confirm_give_up(await self._bulls.endable(request))
            else:
                card = confirm_stop(await self._checkers.endable(request), request.user_id)
            await reply.send(card, private=True)

    @handles(Cancel)
    async def on_cancel(self, reply: InteractionReply, _: Cancel) -> None:
        await reply.edit(cards.notice("Cancelled. Nothing has changed."))

    async def _only_game(self, request: Request) -> Kind:
        running = [
            sessions.kind
            for sessions in (self._bulls, self._checkers)
            if await sessions.is_running(request)
        ]
        if not running:
            raise Refusal("No game is running here.")
        if len(running) > 1:
            raise Refusal("Both games are running here: `/stop game:bulls` or `game:checkers`?")
        return running[0]
