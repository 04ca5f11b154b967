"""The buttons of a head solve."""

from dataclasses import dataclass

from discord.ext import commands

from bot.core.i18n import _
from bot.features.bulls.head_solve import actions, views
from bot.features.bulls.head_solve.service import HeadSolveService
from bot.features.bulls.head_solve.state import HeadSolve
from bot.ui import cards
from bot.ui.receiving.inputs import form_text
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from engine.bulls.codes import Feedback


@dataclass
class HeadSolveCog(commands.Cog):
    solves: HeadSolveService

    @handles(actions.CountBulls)
    async def on_bulls(self, reply: InteractionReply, action: actions.CountBulls) -> None:
        solve = await self.solves.at(reply.request, action.solve, action.revision)
        await reply.edit(views.question(solve, may_type=False, bulls=action.bulls))

    @handles(actions.GiveFeedback)
    async def on_feedback(self, reply: InteractionReply, action: actions.GiveFeedback) -> None:
        solve = await self.solves.at(reply.request, action.solve, action.revision)
        await _ask(reply, await self.solves.answer(solve, Feedback(action.bulls, action.cows)))

    @handles(actions.InHeadSolve)
    async def on_step(self, reply: InteractionReply, action: actions.InHeadSolve) -> None:
        solve = await self.solves.at(reply.request, action.solve, action.revision)
        match action.step:
            case "tell":
                await reply.ask(views.secret_form(solve))
            case "told":
                secret = await self.solves.reveal(solve, form_text(reply))
                await reply.edit(views.post_mortem(solve, secret))
            case "quit":
                await self.solves.end(solve)
                await reply.edit(cards.notice(_("Stopped. Your secret is safe.")))
            case "recount":
                await _ask(reply, solve)
            case "back":
                await _ask(reply, await self.solves.take_back(solve))
            case "unusual":
                await _ask(reply, await self.solves.widen(solve))
            case "mistaken":
                await _ask(reply, await self.solves.give_in(solve))


async def _ask(reply: InteractionReply, solve: HeadSolve) -> None:
    await reply.edit(views.question(solve, may_type=not reply.request.is_public))
