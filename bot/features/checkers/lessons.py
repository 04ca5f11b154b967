"""`/checkers learn`: three lessons, each a tiny puzzle from the opening of one game."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from discord import ButtonStyle

from bot.core.i18n import _
from bot.features.checkers.actions import (
    NewPuzzle,
    PlayCheckers,
    SkipLessons,
    StartLesson,
    TapLesson,
)
from bot.features.checkers.board import TwoTapBoard
from bot.features.checkers.puzzle_service import Progress, PuzzleAttempt
from bot.features.checkers.puzzles import final_board, live_board, shortfall, target
from bot.features.checkers.state import Pick
from bot.ui import cards
from bot.ui.cards import Card, Display, heading, render_on
from bot.ui.context import Cog
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply
from engine.checkers.notation import read_path
from engine.checkers.puzzles import Difficulty, Puzzle, moving_again
from engine.checkers.rules import Move, Position
from engine.errors import N_

_OPENING = tuple(Move(*read_path(move)) for move in ("n3-m8", "n1-l8", "o1-k7", "k7-j6", "q1-i5"))


class Lesson(NamedTuple):
    title: str
    explanation: str
    puzzle: Puzzle


def _puzzle(first: int, moves: int, gain: int) -> Puzzle:
    position = reduce(moving_again, _OPENING[:first], Position.start())
    return Puzzle(position, Difficulty.EASY, _OPENING[first : first + moves], gain)


LESSONS = (
    Lesson(
        N_("A step"),
        N_("Race your marbles to the far corner. A marble can step to any empty hole beside it."),
        _puzzle(first=0, moves=1, gain=1),
    ),
    Lesson(
        N_("A chain"),
        N_(
            "A marble can hop over any neighbour into the empty hole behind, and hop again. "
            "The whole chain is one move."
        ),
        _puzzle(first=2, moves=1, gain=4),
    ),
    Lesson(
        N_("A ladder"),
        N_(
            "Marbles with gaps between them make a ladder. Move one marble to complete the ladder, "
            "then hop along it with the back marble."
        ),
        _puzzle(first=3, moves=2, gain=9),
    ),
)


def _lesson_card(display: Display, number: int, solving: PuzzleAttempt, pick: Pick | None) -> Card:
    (title, explanation, _puzzle), attempt = LESSONS[number - 1], solving.attempt
    name = _("Lesson {number} of {total}", number=number, total=len(LESSONS))
    top = Card([cards.text(heading(f"🌱 {name} · {_(title)}"), _(explanation), *target(attempt))])
    again, skip = StartLesson(number), SkipLessons().button(_("Skip"))
    if not attempt.is_over:
        taps = TapLesson(number, " ".join(map(str, attempt.line)))
        others = [again.button(_("Start over"), disabled=not attempt.turns), skip]
        board = TwoTapBoard(display, attempt, taps, pick, has_shortcuts=number > 1)
        return top + live_board(board, solving.next_in_solution, others)
    if solving.is_missed:
        retry = again.button(_("Try again"), ButtonStyle.primary)
        below = cards.notice(shortfall(attempt), retry, skip)
    elif number < len(LESSONS):
        onward = StartLesson(number + 1).button(_("Next"), ButtonStyle.primary)
        below = cards.notice("🎉 " + _("Solved!"), onward, skip)
    else:
        warning = _("Marbles you leave at the start help fill your opponent's goal.")
        play = PlayCheckers().button(_("Play"), ButtonStyle.primary)
        words = f"🎉 {_('That is all you need to know.')} {warning}"
        below = cards.notice(words, play, NewPuzzle().button(_("Try a puzzle")))
    return top + final_board(display, attempt) + below


class LessonCog(Cog):
    @command("Learn the game in three short lessons", private=True)
    async def learn(self, reply: InteractionReply) -> None:
        await self._show(reply, 1)

    @handles(StartLesson)
    async def on_start(self, reply: InteractionReply, action: StartLesson) -> None:
        await self._show(reply, action.lesson)

    @handles(TapLesson)
    async def on_tap(self, reply: InteractionReply, action: TapLesson) -> None:
        line = [Move(*read_path(move)) for move in action.line.split()]
        if action.move:
            line.append(action.move)
        await self._show(reply, action.lesson, line, action.pick)

    @handles(SkipLessons)
    async def on_skip(self, reply: InteractionReply, _action: SkipLessons) -> None:
        skipped = _("Lessons skipped. Use `/checkers learn` to see them any time.")
        await reply.edit(cards.notice(skipped))

    async def _show(
        self,
        reply: InteractionReply,
        number: int,
        line: Sequence[Move] = (),
        pick: Pick | None = None,
    ) -> None:
        solving = PuzzleAttempt(LESSONS[number - 1].puzzle, Progress(line=tuple(line)))
        await reply.privately(render_on(self.workers.drawing, _lesson_card, number, solving, pick))
