"""The daily checkers puzzle: the private attempt, and a result to share."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.core.i18n import _
from bot.core.workers import Pool
from bot.features.checkers.puzzles.actions import NextPuzzle
from bot.features.checkers.puzzles.views import Surround, puzzle_card
from bot.features.daily.attempts import views as daily_views
from bot.features.daily.attempts.state import DailyAttempt
from bot.features.daily.checkers.actions import TapDaily
from bot.features.daily.checkers.kind import CheckersPuzzleState
from bot.ui import cards
from bot.ui.cards import Card, Item, small
from bot.ui.display import Display

CheckersAttempt: TypeAlias = DailyAttempt[CheckersPuzzleState]


@dataclass(frozen=True)
class CheckersPuzzleView:
    drawing: Pool

    async def card(self, display: Display, attempt: CheckersAttempt, *, may_share: bool) -> Card:
        state, around = attempt.state, _surround(attempt, may_share)
        card = await self.drawing.run(puzzle_card, display, state.solving, around, state.pick)
        missed = daily_views.missed_answers(attempt)
        return card + Card([cards.text(*missed)]) if missed else card

    async def result(self, attempt: CheckersAttempt) -> list[Item]:
        return [cards.text(*daily_views.achievements(attempt))]


def _surround(attempt: CheckersAttempt, may_share: bool) -> Surround:
    daily, progress = attempt.daily, attempt.state.solving.progress
    note = _("Try {number}. Each miss, hint or fresh start adds one.", number=progress.tries)
    closing, onward = [], []
    if attempt.state.solved_in:
        closing += daily_views.achievements(attempt)
        if may_share:
            onward.append(daily_views.share_button(daily))
    closing.append(small(daily_views.which_day(attempt)))
    if daily.day == attempt.today:
        onward.append(NextPuzzle().button(_("More puzzles")))
    else:
        note = f"{daily_views.which_day(attempt)} {note}"
        onward.append(daily_views.todays_button(attempt.today, daily.kind.mode))
    taps = TapDaily(daily.day, revision=progress.revision)
    return Surround(attempt.state.number, f"📅 {daily.title}", taps, note, closing, onward)
