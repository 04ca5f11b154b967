"""The panel that sets up a game of checkers, and starting the game that it describes."""

from dataclasses import dataclass

from discord.ext import commands

from bot.features.checkers.setup import views
from bot.features.checkers.setup.actions import CheckersDraft
from bot.ui.games.starter import GameStarter
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply


@dataclass
class CheckersSetupCog(commands.Cog):
    starter: GameStarter

    @handles(CheckersDraft)
    async def on_draft(self, reply: InteractionReply, draft: CheckersDraft) -> None:
        if draft.is_final:
            await self.starter.propose(reply, draft.options, draft.invited(reply))
        else:
            await reply.privately(views.panel(draft.with_choice(reply)))
