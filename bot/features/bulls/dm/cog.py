"""Reads text as feedback for a head solve, as a guess in a game, or else as a secret to solve."""

import asyncio
from dataclasses import dataclass

from discord.ext import commands

from bot.core.request import Request
from bot.core.workers import Workers
from bot.features.bulls.defaults import word_language
from bot.features.bulls.dm import views
from bot.features.bulls.dm.actions import AsWord
from bot.features.bulls.guessing.service import Guessing
from bot.features.bulls.head_solve.service import HeadSolveService
from bot.features.bulls.head_solve.state import HeadSolve, Stage
from bot.features.bulls.head_solve.views import post_mortem, question
from bot.features.bulls.shared.service import SharedGameService
from bot.features.bulls.slot import BULLS
from bot.features.bulls.solver.views import transcript
from bot.games.registry import GameRegistry
from bot.ui.cards import NOTHING, Card
from bot.ui.display import drawn_on
from bot.ui.feature import DmReader
from bot.ui.games.presenter import GamePresenter
from bot.ui.receiving.routing import handles
from bot.ui.sending.interaction_reply import InteractionReply
from bot.ui.sending.replies import Reply
from engine.bulls.detection import detect_secret
from engine.bulls.feedback import read_feedback
from engine.bulls.reading import BadCode, read_guess, read_secret
from engine.errors import Refusal


@dataclass
class BullsDmCog(commands.Cog, DmReader):
    guessing: Guessing
    head_solves: HeadSolveService
    games: GameRegistry
    presenter: GamePresenter
    workers: Workers

    async def read(self, reply: Reply, request: Request, text: str) -> bool:
        head_solve = await self.head_solves.find(request)
        game = await self.guessing.awaiting_text(request)
        if head_solve and await self._answers(reply, head_solve, text, may_be_secret=game is None):
            return True
        try:
            variant, code = await asyncio.to_thread(detect_secret, text, word_language())
        except Refusal as problem:
            await reply.send(views.not_feedback() if head_solve else views.not_a_secret(problem))
            return True
        if game is None:
            await reply.send(drawn_on(self.workers.solving, transcript, variant, code))
            return True
        try:
            state = await self.guessing.guess(request, text, game.id)
        except Refusal as refusal:
            await reply.send(views.refused_as_a_guess(variant, code, refusal))
        else:
            variant = state.settings.variant
            footer = views.taken_as_a_guess(variant, read_guess(variant, text), game.id)
            await self.presenter.post(reply, state, footer)
        return True

    def introduction(self) -> str:
        return views.introduction()

    async def offer_instead(self, request: Request, text: str) -> Card:
        try:
            code = read_secret(text, word_language())
        except BadCode:
            return NOTHING
        return views.as_word(code, is_guess=bool(await self.guessing.awaiting_text(request)))

    async def offer_hint(self, request: Request) -> Card | None:
        row = await self.games.occupant(request, BULLS)
        return views.offer_hint(row.id) if row and row.kind == SharedGameService.kind else None

    async def offer_stop(self, request: Request) -> Card | None:
        head_solve = await self.head_solves.find(request)
        return views.confirm_quit(head_solve) if head_solve else None

    @handles(AsWord)
    async def on_word(self, reply: InteractionReply, action: AsWord) -> None:
        await self.read(reply, reply.request, action.text)

    async def _answers(
        self, reply: Reply, head_solve: HeadSolve, text: str, *, may_be_secret: bool
    ) -> bool:
        """Take the text as the answer that a solve is waiting for, if that is what it is."""
        if head_solve.known.stage is not Stage.ASKING and may_be_secret:
            secret = await self.head_solves.reveal(head_solve, text)
            await reply.send(post_mortem(head_solve, secret))
        elif feedback := read_feedback(text):
            head_solve = await self.head_solves.answer(head_solve, feedback)
            await reply.send(question(head_solve, may_type=True))
        else:
            return False
        return True
