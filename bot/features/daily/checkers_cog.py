"""The daily checkers puzzle's buttons."""

from datetime import date
from functools import partial

from bot.core.preferences import PreferencesService
from bot.core.request import Request
from bot.features.checkers.views.controls import Pick
from bot.features.daily.actions import InDailyCheckers, OpenTodaysCheckers, ShareDailyCheckers
from bot.features.daily.checkers import CheckersAttempt, DailyCheckersService
from bot.features.daily.post_cog import PostCog
from bot.features.daily.views import checkers as views
from bot.features.puzzles.views.puzzle import confirm_solution
from bot.ui.cards import Card
from bot.ui.cog import BaseCog, Services
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.checkers.rules import Move
from engine.errors import Refusal


class DailyCheckersCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._daily = DailyCheckersService(services.resources)
        self._preferences = PreferencesService(services.resources)
        self._post = services.cog(PostCog)

    async def open(self, reply: InteractionReply, day: date | None = None) -> None:
        attempt = await self._daily.open(reply.request, day)
        await reply.send(await self._card(reply, attempt), private=reply.request.is_public)
        await self._show_result(reply, attempt)

    async def is_in_progress(self, request: Request) -> bool:
        return await self._daily.is_in_progress(request)

    @handles(OpenTodaysCheckers)
    async def on_open(self, reply: InteractionReply, _action: OpenTodaysCheckers) -> None:
        await self.open(reply, await self._daily.today(reply.request))

    @handles(InDailyCheckers)
    async def on_step(self, reply: InteractionReply, action: InDailyCheckers) -> None:
        day, revision, step = action.day, action.revision, action.step
        if step == "ask":
            await reply.edit(confirm_solution(partial(InDailyCheckers, day, revision)))
            return
        move = Move(action.hole, action.choice)
        attempt = await self._daily.play(reply.request, day, revision, step, move)
        is_pick = step == "pick" and revision == attempt.solving.progress.revision
        pick = Pick(action.hole, action.choice) if is_pick else None
        await reply.edit(await self._card(reply, attempt, pick))
        await self._show_result(reply, attempt)

    @handles(ShareDailyCheckers)
    async def on_share(self, reply: InteractionReply, action: ShareDailyCheckers) -> None:
        request = reply.request
        (await self.settings.get(request)).check_allows_games(request)
        attempt = await self._daily.open(request, action.day)
        if not attempt.solving.is_solved:
            raise Refusal("There is no result to share.")
        await reply.send(views.shared(attempt, request.name))

    async def _card(
        self, reply: InteractionReply, attempt: CheckersAttempt, pick: Pick | None = None
    ) -> Card:
        request = reply.request
        as_text = await self._preferences.wants_text(request.user_id, reply.may_attach)
        return await self.workers.drawing.run(
            views.attempt, attempt, pick, as_text=as_text, may_share=request.is_public
        )

    async def _show_result(self, reply: InteractionReply, attempt: CheckersAttempt) -> None:
        if attempt.solving.is_over:
            await self._post.show_result_of(reply.request)
