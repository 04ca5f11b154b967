"""Reads text in a DM as feedback for a head solve, or as its secret."""

from dataclasses import dataclass
from functools import partial

from bot.core.i18n import _, explain
from bot.core.request import Request
from bot.features.bulls.head_solve.actions import (
    AboutHeadSolve,
    GiveFeedback,
    InHeadSolve,
    TellSecret,
)
from bot.features.bulls.head_solve.service import HeadSolveService
from bot.features.bulls.head_solve.state import Stage
from bot.features.bulls.views.clues import in_words, written
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card
from bot.ui.dm_reader import DmReader, Intent, Misfit, Reading
from engine.bulls.feedback import check_feedback, read_feedback
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_shape
from engine.errors import Refusal


@dataclass(frozen=True)
class HeadSolveReader(DmReader[AboutHeadSolve]):
    solves: HeadSolveService
    topic = AboutHeadSolve

    async def read(
        self, request: Request, _topic: AboutHeadSolve, text: str
    ) -> Reading | Misfit | None:
        solve = await self.solves.find(request)
        if solve is None or solve.known.stage is Stage.MENDING:
            return None
        variant = solve.known.variant
        try:
            if solve.known.stage is not Stage.ASKING:
                check_shape(variant, secret := read_guess(variant, text))
                label = _("It was {secret}", secret=written(variant, secret))
                return Reading(TellSecret(solve.id, solve.revision, secret), label)
            if (feedback := read_feedback(text)) is None:
                return Misfit(_how_to_answer())
            check_feedback(variant.length, feedback)
        except Refusal as refusal:
            return Misfit(explain(refusal))
        return Reading(GiveFeedback(solve.id, solve.revision, *feedback), in_words(feedback))

    async def respond(
        self, request: Request, _topic: AboutHeadSolve, intent: Intent
    ) -> Action | Card | None:
        if (solve := await self.solves.find(request)) is None:
            return None
        known, step = solve.known, partial(InHeadSolve, solve.id, solve.revision)
        match intent, known.stage:
            case Intent.STOP, _:
                return cards.confirmation(_("Stop guessing at your secret?"), step("quit"))
            case Intent.UNDO | Intent.OOPS, _ if known.clues:
                return step("back")
            case Intent.UNDO | Intent.OOPS, _:
                return cards.notice(_("You have given no answer to take back."))
            case Intent.YES, Stage.ASKING:
                return GiveFeedback(solve.id, solve.revision, known.variant.length, 0)
            case Intent.NO, Stage.ASKING:
                return cards.notice(f"{_('Then how close is it?')} {_how_to_answer()}")
            case Intent.YES, Stage.MENDING:
                return step("fix")
            case Intent.NO, Stage.MENDING:
                return step("quit")
        return None


def _how_to_answer() -> str:
    return _("Answer my guess like `+2 -1` or `2 bulls 1 cow`.")
