"""Plays a step of any daily puzzle, and shows where that leaves it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.core.request import Request
from bot.features.daily.attempts.actions import AttemptAction, DailyAction
from bot.features.daily.attempts.service import DailyService
from bot.features.daily.attempts.state import Daily, DailyAttempt, P
from bot.features.daily.attempts.views import PuzzleView
from bot.ui.sending.person_reply import PersonReply
from engine.errors import Refusal


@dataclass(frozen=True)
class DailyPresenter:
    dailies: DailyService
    puzzle_views: Mapping[str, PuzzleView[Any]]
    """By mode."""
    show_in_posts: Callable[[Request], None]

    def daily(self, action: DailyAction) -> Daily[Any]:
        is_practice = isinstance(action, AttemptAction) and action.is_practice
        return Daily(action.day, self.dailies.kinds[action.mode], is_practice)

    async def play(
        self,
        reply: PersonReply,
        daily: Daily[P],
        step: Callable[[P], P] | None = None,
        *,
        fresh: bool = False,
    ) -> None:
        request = reply.request
        attempt = await self.dailies.play(request, daily, step)
        if attempt.state.is_over and not daily.is_practice:
            self.show_in_posts(request)
        view = self.puzzle_views[daily.kind.mode]
        card = partial(view.card, attempt=attempt, may_share=request.is_public)
        await (reply.send(card, private=request.is_public) if fresh else reply.edit(card))

    async def solved(self, request: Request, daily: Daily[P]) -> DailyAttempt[P]:
        attempt = await self.dailies.play(request, daily)
        if attempt.state.solved_in is None:
            raise Refusal("There is no result to share.")
        return attempt
