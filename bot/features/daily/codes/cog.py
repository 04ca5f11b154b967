"""The buttons of a daily number, word or code of colours, and a `/guess` that might be for one."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from discord.ext import commands

from bot.core.request import Request
from bot.core.workers import Workers
from bot.features.bulls.coach import views as coach_views
from bot.features.bulls.coach.service import Coach
from bot.features.daily.attempts.actions import AttemptAction
from bot.features.daily.attempts.service import DailyService
from bot.features.daily.attempts.state import Daily
from bot.features.daily.codes import actions, views
from bot.features.daily.codes.kind import CodeKind, takes_guess
from bot.features.daily.codes.state import CodeState
from bot.features.daily.presenter import DailyPresenter
from bot.ui.display import drawn_on
from bot.ui.receiving.inputs import form_text
from bot.ui.receiving.long_jobs import LongJobs
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from bot.ui.sending.person_reply import PersonReply
from engine.bulls.codes import Mode
from engine.errors import Refusal


@dataclass
class DailyCodeCog(commands.Cog):
    dailies: DailyService
    presenter: DailyPresenter
    coach: Coach
    workers: Workers
    long_jobs: LongJobs

    async def takes(self, reply: InteractionReply, text: str) -> bool:
        """Ask where a `/guess` should go, if it fits an open daily, and say whether it did."""
        if daily := await self._might_be_for(reply.request, text):
            await reply.send(views.which_game(daily, text), private=True)
        return daily is not None

    async def set_aside(self, request: Request, text: str) -> None:
        if daily := await self._might_be_for(request, text):
            await self.dailies.set_aside(request, daily)

    @handles(actions.OpenDailyForm)
    async def on_open_form(self, reply: InteractionReply, action: actions.OpenDailyForm) -> None:
        daily = self.presenter.daily(action)
        assert isinstance(daily.kind, CodeKind)
        if len(action.pegs) == daily.kind.variant.length:
            await self._guess(reply, action, action.pegs)
            return
        daily = await self.dailies.playable(reply.request, daily)
        attempt = await self.dailies.play(reply.request, daily)
        if attempt.state.is_over:
            await self.presenter.play(reply, daily)
        elif attempt.state.variant.mode is Mode.COLOURS:
            await reply.edit(views.open_attempt(attempt, action.pegs))
        else:
            await reply.ask(views.daily_form(attempt))

    @handles(actions.SubmitDailyGuess)
    async def on_form(self, reply: InteractionReply, action: actions.SubmitDailyGuess) -> None:
        await self._guess(reply, action, form_text(reply))

    @handles(actions.GuessInDaily)
    async def on_guess(self, reply: PersonReply, action: actions.GuessInDaily) -> None:
        await self._guess(reply, action, action.guess)

    @handles(actions.InDaily)
    async def on_step(self, reply: PersonReply, action: actions.InDaily) -> None:
        daily = self.presenter.daily(action)
        match action.step:
            case "ask":
                await reply.edit(views.confirm_give_up(action))
            case "cancel":
                await self.presenter.play(reply, daily)
            case "give-up":
                await self.presenter.play(reply, daily, CodeState.given_up)

    @handles(actions.ReviewDaily)
    async def on_review(self, reply: InteractionReply, action: actions.ReviewDaily) -> None:
        request, daily = reply.request, self.presenter.daily(action)
        state = (await self.dailies.play(request, daily)).state
        if not state.is_over:
            raise Refusal("There are no guesses to review.")
        with self.long_jobs.one_for(request.user_id):
            whole = await self.coach.review_clues(state.variant, state.secret, state.clues)
        turn_to = partial(actions.ReviewDaily, *daily.address, is_open=True)
        card = drawn_on(self.workers.drawing, coach_views.review, whole, None, action.page, turn_to)
        await (reply.edit(card) if action.is_open else reply.send(card, private=request.is_public))

    async def _guess(self, reply: PersonReply, action: AttemptAction, text: str) -> None:
        step = partial(CodeState.after, text=text)
        await self.presenter.play(reply, self.presenter.daily(action), step)

    async def _might_be_for(self, request: Request, text: str) -> Daily[Any] | None:
        for daily, _has_begun, is_set_aside, is_left in await self.dailies.in_progress(request):
            if takes_guess(daily, text) and not (is_set_aside or is_left):
                return daily
        return None
