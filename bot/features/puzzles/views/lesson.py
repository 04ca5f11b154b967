"""A lesson's card. The board shows the move to make, and any other that does as well is taken."""

from functools import partial

from discord import ButtonStyle

from bot.core.i18n import _
from bot.features.checkers.practice_actions import StartLesson
from bot.features.checkers.views.controls import Pick
from bot.features.checkers.views.practice import two_taps
from bot.features.puzzles.actions import InLesson, NextPuzzle, SkipLessons
from bot.features.puzzles.lessons import LESSONS
from bot.features.puzzles.state import Solving
from bot.features.puzzles.views.puzzle import advice, final_board, scene, shortfall, target
from bot.ui import cards
from bot.ui.cards import Card, heading


def lesson(number: int, solving: Solving, pick: Pick | None, *, as_text: bool) -> Card:
    (title, teaching, _puzzle), attempt = LESSONS[number - 1], solving.attempt
    name = _("Lesson {number} of {total}", number=number, total=len(LESSONS))
    top = Card([cards.text(heading(f"🌱 {name} · {_(title)}"), _(teaching), *target(attempt))])
    again, skip = StartLesson(number), SkipLessons().button(_("Skip"))
    if not attempt.is_over:
        hint = solving.next_in_solution
        taps = partial(InLesson, number, " ".join(map(str, attempt.line)))
        others = [again.button(_("Start over"), disabled=not attempt.turns), skip]
        board = two_taps(attempt, scene(attempt, hint), pick, taps, others, as_text=as_text)
        return top + board + advice(attempt, hint)
    if solving.is_missed:
        retry = again.button(_("Try again"), ButtonStyle.primary)
        below = cards.notice(shortfall(attempt), retry, skip)
    elif number < len(LESSONS):
        onward = StartLesson(number + 1).button(_("Next"), ButtonStyle.primary)
        below = cards.notice("🎉 " + _("Solved!"), onward, skip)
    else:
        words = _("That is all you need. Go back to your game, or start one with `/checkers play`.")
        below = cards.notice(f"🎉 {words}", NextPuzzle().button(_("Try a puzzle")))
    return top + final_board(attempt, as_text) + below


def skipped() -> Card:
    return cards.notice(_("Skipped. `/checkers learn` has the lessons whenever you want them."))
