"""`/checkers puzzle` and `/checkers learn`."""

from functools import partial

import discord
from discord import app_commands

from bot.core.preferences import PreferencesService
from bot.features.checkers.cog import CheckersCog
from bot.features.checkers.practice_actions import StartLesson
from bot.features.checkers.views.controls import Pick
from bot.features.puzzles.actions import InLesson, InPuzzle, NewPuzzle, NextPuzzle, SkipLessons
from bot.features.puzzles.lessons import LESSONS
from bot.features.puzzles.service import Given, PuzzleService
from bot.features.puzzles.state import Progress, Solving
from bot.features.puzzles.views import lesson as lesson_views
from bot.features.puzzles.views import puzzle as views
from bot.ui.answering import answering
from bot.ui.cog import BaseCog, Services
from bot.ui.inputs import choices
from bot.ui.replies import InteractionReply
from bot.ui.routing import handles
from engine.checkers.notation import read_path
from engine.checkers.puzzles import Difficulty
from engine.checkers.rules import Move
from engine.errors import N_


def setup(services: Services) -> None:
    services.cog(PuzzlesCog)


class PuzzlesCog(BaseCog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._puzzles = PuzzleService(services.resources)
        self._preferences = PreferencesService(services.resources)
        group = services.cog(CheckersCog).group
        group.command(description=N_("Solve a one-minute puzzle, in private"))(self.puzzle)
        group.command(description=N_("Learn the game in three tiny lessons"))(self.learn)

    @app_commands.describe(difficulty=N_("How hard it is (default: like your last one)"))
    @app_commands.choices(difficulty=choices(views.DIFFICULTIES))
    async def puzzle(self, interaction: discord.Interaction, difficulty: str | None = None) -> None:
        async with answering(interaction, private=True) as reply:
            await self._give(reply, Difficulty(difficulty) if difficulty else None)

    async def learn(self, interaction: discord.Interaction) -> None:
        async with answering(interaction, private=True) as reply:
            await self._teach(reply, 1)

    @handles(NewPuzzle)
    async def on_new(self, reply: InteractionReply, action: NewPuzzle) -> None:
        await self._give(reply, action.difficulty)

    @handles(NextPuzzle)
    async def on_next(self, reply: InteractionReply, _action: NextPuzzle) -> None:
        await self._give(reply, None)

    @handles(InPuzzle)
    async def on_step(self, reply: InteractionReply, action: InPuzzle) -> None:
        number, revision, step = action.number, action.revision, action.step
        if step == "ask":
            await reply.edit(views.confirm_solution(partial(InPuzzle, number, revision)))
            return
        move = Move(action.hole, action.choice)
        given = await self._puzzles.play(reply.request.user_id, number, revision, step, move)
        is_pick = step == "pick" and revision == given.solving.progress.revision
        await self._show(reply, given, Pick(action.hole, action.choice) if is_pick else None)

    @handles(StartLesson)
    async def on_lesson(self, reply: InteractionReply, action: StartLesson) -> None:
        await self._teach(reply, action.lesson)

    @handles(InLesson)
    async def on_lesson_tap(self, reply: InteractionReply, action: InLesson) -> None:
        line = [Move(*read_path(move)) for move in action.line.split()]
        line += [Move(action.hole, action.choice)] * (action.tap == "move")
        pick = Pick(action.hole, action.choice) if action.tap == "pick" else None
        await self._teach(reply, action.lesson, tuple(line), pick)

    @handles(SkipLessons)
    async def on_skip(self, reply: InteractionReply, _action: SkipLessons) -> None:
        await reply.edit(lesson_views.skipped())

    async def _give(self, reply: InteractionReply, difficulty: Difficulty | None) -> None:
        await self._show(reply, await self._puzzles.give(reply.request.user_id, difficulty))

    async def _show(self, reply: InteractionReply, given: Given, pick: Pick | None = None) -> None:
        as_text = await self._preferences.wants_text(reply.request.user_id, reply.may_attach)
        card = await self.workers.drawing.run(views.practice, given, pick, as_text=as_text)
        await reply.privately(card)

    async def _teach(
        self,
        reply: InteractionReply,
        number: int,
        line: tuple[Move, ...] = (),
        pick: Pick | None = None,
    ) -> None:
        solving = Solving(LESSONS[number - 1].puzzle, Progress(line=line))
        as_text = await self._preferences.wants_text(reply.request.user_id, reply.may_attach)
        card = await self.workers.drawing.run(
            lesson_views.lesson, number, solving, pick, as_text=as_text
        )
        await reply.privately(card)
