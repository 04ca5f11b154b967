"""The panel that sets up a guessing game, and starting the game that it describes."""

from dataclasses import dataclass
from functools import partial

from discord.ext import commands

from bot.features.bulls.duel.state import DuelOptions
from bot.features.bulls.race.actions import ReplaceWithRace
from bot.features.bulls.race.state import RaceOptions
from bot.features.bulls.setup import views
from bot.features.bulls.setup.actions import GuessingDraft, GuessingGame
from bot.features.bulls.shared.cog import SharedGameCog
from bot.features.bulls.shared.replacing import Replacer
from bot.features.bulls.solver.cog import SolverCog
from bot.ui.drafts import CHALLENGE_ANYONE
from bot.ui.games.starter import GameStarter
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply


@dataclass
class GuessingSetupCog(commands.Cog):
    shared: SharedGameCog
    solver: SolverCog
    replacer: Replacer
    starter: GameStarter

    @handles(GuessingDraft)
    async def on_draft(self, reply: InteractionReply, draft: GuessingDraft) -> None:
        if not draft.is_final:
            await reply.privately(views.panel(draft.with_choice(reply)))
        elif draft.game is GuessingGame.SHARED:
            await self.shared.start(reply, draft.variant)
        elif draft.game is GuessingGame.HEAD_SOLVE:
            await self.solver.start_in_head(reply, draft.variant)
        elif draft.game is GuessingGame.RACE:
            await self._race(reply, draft)
        else:
            options = DuelOptions(
                variant=draft.variant,
                skill=draft.skill,
                open=draft.step == CHALLENGE_ANYONE,
                clock=draft.clock,
            )
            await self.starter.propose(reply, options, draft.invited(reply))

    async def _race(self, reply: InteractionReply, draft: GuessingDraft) -> None:
        variant, minutes = draft.variant, draft.minutes
        start = partial(ReplaceWithRace, variant.mode, variant.length, minutes, variant.language)
        if not await self.replacer.asks_first(reply, start):
            await self.starter.propose(reply, RaceOptions(variant=variant, minutes=minutes))
