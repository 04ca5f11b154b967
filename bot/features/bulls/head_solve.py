"""Handles the tapped and typed answers in a head solve."""

from dataclasses import dataclass
from functools import partial

from bot.core.i18n import _, explain, use_language
from bot.core.request import Request
from bot.features.bulls.actions import PasteClues
from bot.features.bulls.clues import in_words, written
from bot.features.bulls.head_solve_card import (
    AboutHeadSolve,
    AddClues,
    CountBulls,
    GiveFeedback,
    InHeadSolve,
    TellSecret,
    mistakes_card,
    question_card,
    secret_form,
    solved_card,
)
from bot.features.bulls.head_solve_service import HeadSolve, HeadSolveService
from bot.features.bulls.verdict import verdict_lines
from bot.features.bulls.verdict_service import VerdictService
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Card, Field, Form, small
from bot.ui.context import Cog
from bot.ui.dm_reader import DmReader, Intent, ParsedText, ParseFailure, Reading
from bot.ui.receiving.inputs import form_text
from bot.ui.receiving.routing import handles
from bot.ui.sending.replies import InteractionReply, MessageReply, PersonReply
from engine.bulls.codes import Feedback
from engine.bulls.feedback import check_feedback
from engine.bulls.pasted import join_clues, read_clues, score_for, split_clues
from engine.bulls.progress import Stage
from engine.bulls.reading import read_told_secret
from engine.bulls.rules import check_shape
from engine.errors import Refusal


@dataclass
class HeadSolveCog(Cog):
    solves: HeadSolveService
    verdicts: VerdictService

    async def expire(self, solve_id: int) -> None:
        """End an abandoned solve, and collapse its card if it is in a DM."""
        for user_id, channel_id in await self.solves.expire(solve_id):
            with use_language((await self.preferences.get(user_id)).dm_language):
                over = _("I've stopped guessing that secret. `/solve` starts again.")
            await self.context.conversations.close(user_id, channel_id, AboutHeadSolve(), over)

    @handles(CountBulls)
    async def on_bulls(self, reply: PersonReply, action: CountBulls) -> None:
        solve = await self.solves.at(reply.request, action.solve, action.revision)
        await reply.edit(question_card(solve, reply.request, action.bulls))

    @handles(GiveFeedback)
    async def on_feedback(self, reply: PersonReply, action: GiveFeedback) -> None:
        solve = await self.solves.at(reply.request, action.solve, action.revision)
        feedback = Feedback(action.bulls, action.cows)
        await self._show(reply, await self.solves.answer(solve, feedback))

    @handles(TellSecret)
    async def on_secret(self, reply: InteractionReply, action: TellSecret) -> None:
        solve = await self.solves.at(reply.request, action.solve, action.revision)
        if action.secret or reply.is_submission:
            text = action.secret or form_text(reply)
            await reply.edit(mistakes_card(*await self.solves.reveal(solve, text)))
        else:
            await reply.ask(secret_form(action, solve.progress.variant))

    @handles(PasteClues)
    async def on_clues(self, reply: PersonReply, action: PasteClues) -> None:
        await self._show(reply, await self.solves.start_from_clues(reply.request, action.clues))

    @handles(AddClues)
    async def on_more_clues(self, reply: InteractionReply, action: AddClues) -> None:
        solve = await self.solves.at(reply.request, action.solve, action.revision)
        if action.clues or reply.is_submission:
            text = action.clues or form_text(reply)
            await self._show(reply, await self.solves.add_clues(solve, text))
        else:
            field = Field(_("Guesses and their scores"), f"{solve.progress.guess or 1234} +1 -2")
            await reply.ask(Form(action, _("Add clues"), [field]))

    @handles(InHeadSolve)
    async def on_step(self, reply: PersonReply, action: InHeadSolve) -> None:
        solve = await self.solves.at(reply.request, action.solve, action.revision)
        match action.step:
            case "fix":
                await self._show(reply, await self.solves.correct_answers(solve))
            case "quit":
                await self.solves.end(solve)
                stopped = cards.notice(_("Stopped. Your secret is safe."))
                await reply.edit(stopped.about(AboutHeadSolve(), is_replaceable=False))
            case "recount":
                await self._show(reply, solve)
            case "back":
                if isinstance(reply, MessageReply):
                    reply.footer.insert(0, cards.text(small(_("I took back your last answer."))))
                await self._show(reply, await self.solves.take_back(solve))
            case "unusual":
                await self._show(reply, await self.solves.allow_unusual(solve))
            case "mistaken":
                await self._show(reply, await self.solves.ask_for_secret(solve))

    async def _show(self, reply: PersonReply, solve: HeadSolve) -> None:
        request, progress = reply.request, solve.progress
        if progress.stage is not Stage.SOLVED or progress.was_corrected or progress.is_elsewhere:
            await reply.edit(question_card(solve, request))
            return
        variant, secret = progress.variant, progress.clues[-1].guess
        judged = await self.verdicts.judge(request.user_id, variant, secret, len(progress.clues))
        await reply.edit(solved_card(solve, request, verdict_lines(variant, *judged)))


@dataclass(frozen=True)
class HeadSolveReader(DmReader[AboutHeadSolve]):
    solves: HeadSolveService
    topic = AboutHeadSolve

    async def read(self, request: Request, _topic: AboutHeadSolve, text: str) -> Reading | None:
        solve = await self.solves.find(request)
        if solve is None or solve.progress.stage in (Stage.CORRECTING, Stage.SOLVED):
            return None
        try:
            return _read_answer(solve, text)
        except Refusal as refusal:
            return ParseFailure(explain(refusal))

    async def respond(
        self, request: Request, _topic: AboutHeadSolve, intent: Intent
    ) -> Action | Card | None:
        if (solve := await self.solves.find(request)) is None:
            return None
        progress, step = solve.progress, partial(InHeadSolve, *solve.key)
        match intent, progress.stage:
            case Intent.STOP, stage if stage is not Stage.SOLVED:
                return cards.confirmation(_("Stop guessing at your secret?"), step("quit"))
            case Intent.UNDO | Intent.OOPS, Stage.ASKING if not progress.clues:
                return cards.notice(_("You have given no answer to take back."))
            case Intent.UNDO, _:
                return step("back")
            case Intent.OOPS, _:
                return cards.offer(_("Take back your last answer?"), step("back"), _("Take back"))
            case Intent.YES, Stage.ASKING if not progress.is_elsewhere:
                return GiveFeedback(*solve.key, progress.variant.length, 0)
            case Intent.NO, Stage.ASKING:
                return cards.notice(f"{_('Then how close is it?')} {_how_to_answer()}")
            case Intent.OK | Intent.YES, Stage.ASKING:
                return cards.notice(_how_to_answer())
            case Intent.OK | Intent.YES | Intent.NO, Stage.CORRECTING:
                return step("quit" if intent is Intent.NO else "fix")
        return None


def _read_answer(solve: HeadSolve, text: str) -> Reading:
    progress, variant, typed = solve.progress, solve.progress.variant, split_clues(text)
    if progress.is_elsewhere and typed:
        read_clues(variant, typed)
        return ParsedText(AddClues(*solve.key, join_clues(typed)), _("Add clues"))
    if not progress.is_elsewhere and progress.stage is not Stage.ASKING:
        check_shape(variant, secret := read_told_secret(variant, text))
        label = _("It was {secret}", secret=written(variant, secret))
        return ParsedText(TellSecret(*solve.key, secret), label)
    if (feedback := score_for(variant, progress.guess, text)) is None:
        return ParseFailure(_how_to_answer(), is_unrelated=progress.is_elsewhere)
    check_feedback(variant.length, feedback)
    return ParsedText(GiveFeedback(*solve.key, *feedback), in_words(feedback))


def _how_to_answer() -> str:
    return _("Answer my guess like `+2 -1` or `2 bulls 1 cow`.")
