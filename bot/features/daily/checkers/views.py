"""The daily checkers puzzle: the private attempt, and a result to share."""

from dataclasses import dataclass
from textwrap import wrap
from typing import TypeAlias

from bot.core.i18n import _
from bot.core.workers import Pool
from bot.features.checkers.puzzles.actions import NextPuzzle
from bot.features.checkers.puzzles.views import Surround, puzzle_card
from bot.features.daily.attempts import views as daily_views
from bot.features.daily.attempts.state import DailyAttempt
from bot.features.daily.checkers.actions import TapDaily
from bot.features.daily.checkers.kind import CheckersPuzzleState
from bot.ui.cards import Card
from bot.ui.display import Display

_GRID_WIDTH = 4

CheckersAttempt: TypeAlias = DailyAttempt[CheckersPuzzleState]


@dataclass(frozen=True)
class CheckersPuzzleView:
    drawing: Pool

    async def card(self, display: Display, attempt: CheckersAttempt, *, may_share: bool) -> Card:
        state, around = attempt.state, _surround(attempt, may_share)
        card = await self.drawing.run(puzzle_card, display, state.solving, around, state.pick)
        return card + Card(daily_views.footer(attempt, attempt.daily.kind.mode))

    async def figures(self, _attempt: CheckersAttempt) -> list[str]:
        return []

    def grid(self, state: CheckersPuzzleState) -> list[str]:
        """A square for each try."""
        tries = "🟥" * (state.solving.progress.tries - 1) + "🟩"
        return [row.ljust(_GRID_WIDTH, daily_views.BLANK) for row in wrap(tries, _GRID_WIDTH)]


def _surround(attempt: CheckersAttempt, may_share: bool) -> Surround:
    daily, progress = attempt.daily, attempt.state.solving.progress
    note = _("Try {number}. Each miss, hint or fresh start adds one.", number=progress.tries)
    closing = daily_views.achievements(attempt) if attempt.state.solved_in else []
    onward = daily_views.onward_buttons(attempt, may_share=may_share)
    onward.append(NextPuzzle().button(_("More puzzles")))
    taps = TapDaily(daily.day, daily.is_practice, revision=progress.revision)
    return Surround(attempt.state.number, f"📅 {daily.title}", taps, note, closing, onward)
