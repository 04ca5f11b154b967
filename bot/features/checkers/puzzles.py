"""`/checkers puzzle`, and the card on which any puzzle is played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from discord import ButtonStyle, app_commands

from bot.core.i18n import _, ngettext
from bot.features.checkers.actions import NewPuzzle, PuzzleTap, StepSolution, TapPuzzle
from bot.features.checkers.board import TwoTapBoard, draw_board, names_holes
from bot.features.checkers.puzzle_service import AssignedPuzzle, PuzzleAttempt, PuzzleService
from bot.features.checkers.state import Pick
from bot.ui import cards
from bot.ui.cards import Button, Card, Display, heading, render_on, small
from bot.ui.context import Cog
from bot.ui.receiving.inputs import choices
from bot.ui.receiving.routing import command, handles
from bot.ui.sending.replies import InteractionReply, PersonReply
from engine.checkers import puzzles
from engine.checkers.puzzles import Attempt, Difficulty
from engine.checkers.rules import Move
from engine.errors import N_
from render.checkers.scene import Scene

DIFFICULTIES = {
    Difficulty.EASY: N_("Easy"),
    Difficulty.MEDIUM: N_("Medium"),
    Difficulty.HARD: N_("Hard"),
}


class PuzzleFrame(NamedTuple):
    """The parts of a puzzle's card that differ between practice and the daily."""

    number: int
    title: str
    taps: PuzzleTap
    note: str
    """Shown while the puzzle is being played. The next two are shown once it is over."""
    result_lines: Sequence[str]
    next_buttons: Sequence[Button]


def _practice_card(display: Display, given: AssignedPuzzle, pick: Pick | None) -> Card:
    solving, difficulty, levels = given.solving, given.solving.puzzle.difficulty, list(Difficulty)
    onward = [NewPuzzle().button(_("Next"), ButtonStyle.primary)]
    if difficulty is not levels[0]:
        onward.append(NewPuzzle(levels[levels.index(difficulty) - 1]).button(_("Easier")))
    if difficulty is not levels[-1]:
        onward.append(NewPuzzle(levels[levels.index(difficulty) + 1]).button(_("Harder")))
    streak = _("Solved on the first try: {streak} in a row.", streak=given.streak)
    closing = [f"🔥 {streak}"] if solving.is_clean else []
    name = _("Puzzle {number}", number=str(given.number))
    title = f"🧩 {name} · {_(DIFFICULTIES[difficulty])}"
    taps = TapPuzzle(given.number, revision=solving.progress.revision)
    return puzzle_card(
        display, solving, PuzzleFrame(given.number, title, taps, "", closing, onward), pick
    )


def puzzle_card(
    display: Display, solving: PuzzleAttempt, frame: PuzzleFrame, pick: Pick | None
) -> Card:
    attempt, progress = solving.attempt, solving.progress
    note = "" if solving.is_over else frame.note
    top = Card([cards.text(heading(frame.title), *target(attempt), small(note))])
    if solving.is_over:
        verdict, buttons = "🎉 " + _("Solved!"), frame.next_buttons
        if progress.is_shown:
            first, *rest = attempt.turns
            verdict = _("One way to do it:")
            picture = draw_board(display, Scene(first.before, suggestion=first.path))
            if rest:
                onward = StepSolution(frame.number, 2, is_open=False).button(_("Next move"))
                buttons = [onward, *buttons]
        else:
            picture = final_board(display, attempt)
        line = [written_line(attempt.line)] if names_holes(display) else []
        return (
            top + picture + cards.notice("\n".join([verdict, *line, *frame.result_lines]), *buttons)
        )

    retry = replace(frame.taps, help="retry")
    hint = replace(frame.taps, help="hint").button(_("Hint"), disabled=progress.has_hint)
    solution = replace(frame.taps, help="ask").button(_("Solution"))
    if solving.is_missed:
        buttons = [retry.button(_("Try again"), ButtonStyle.primary), hint, solution]
        return top + final_board(display, attempt) + cards.notice(shortfall(attempt), *buttons)
    others = [retry.button(_("Start over"), disabled=not progress.line), hint, solution]
    board = TwoTapBoard(display, attempt, frame.taps, pick)
    return top + live_board(board, solving.next_in_solution if progress.has_hint else None, others)


def solution_step(display: Display, number: int, move: int) -> Card:
    """Make the card for one move of a puzzle's solution."""
    puzzle = puzzles.puzzle(number)
    *_earlier, turn = puzzle.attempt(puzzle.solution[:move]).turns
    title = _("Move {number} of {total}", number=move, total=len(puzzle.solution))
    buttons = [
        StepSolution(number, move - 1).button(_("Previous"), disabled=move == 1),
        StepSolution(number, move + 1).button(
            _("Next"), ButtonStyle.primary, disabled=move == len(puzzle.solution)
        ),
    ]
    board = draw_board(display, Scene(turn.before, suggestion=turn.path))
    return Card([cards.text(heading(f"🧩 {title}"))]) + board + Card(cards.rows(buttons))


def confirm_solution(asked: PuzzleTap) -> Card:
    question = _("Give up and see the answer? It won't count for your streak.")
    return cards.confirmation(question, replace(asked, help="show"), replace(asked, help=""))


def live_board(board: TwoTapBoard, hint: Move | None, others: Sequence[Button]) -> Card:
    position, last_turn = board.game.position, board.game.turns[-1:]
    if hint is None:
        return board.practice_card(Scene(position, last_turn), others)
    scene = Scene(position, last_turn, suggestion=position.checked_path(hint))
    return board.practice_card(scene, others) + cards.notice(board.advice(hint))


def target(attempt: Attempt) -> list[str]:
    moves, gain = attempt.puzzle.moves, attempt.puzzle.gain
    if gain is None:
        task = ngettext(
            "**Fill the top corner in {count} move.**",
            "**Fill the top corner in {count} moves.**",
            moves,
        )
    else:
        task = ngettext(
            "**Advance {steps} in {count} move.**",
            "**Advance {steps} in {count} moves.**",
            moves,
            steps=ngettext("{count} step", "{count} steps", gain),
        )
    if attempt.turns:
        so_far = _("Moves made: {made} of {total}", made=len(attempt.turns), total=moves)
        if gain is not None:
            so_far += " · " + _("Steps advanced: {steps}", steps=attempt.gained)
        return [task, small(so_far)]
    rules = []
    if gain is not None:
        rules.append(_("A step is one hole closer to the top."))
    if moves > 1:
        rules.append(_("You make every move, with any of your marbles."))
    return [task, small(" ".join(rules))]


def final_board(display: Display, attempt: Attempt) -> Card:
    return draw_board(display, Scene(attempt.position, attempt.turns[-1:], is_over=True))


def written_line(line: Sequence[Move]) -> str:
    return " ".join(f"`{move}`" for move in line)


def shortfall(attempt: Attempt) -> str:
    position, gain = attempt.position, attempt.puzzle.gain
    if gain is not None:
        return ngettext(
            "Not quite: {count} step short.",
            "Not quite: {count} steps short.",
            gain - attempt.gained,
        )
    outside = set(position.marbles(position.turn)) - position.rules.goal(position.turn)
    return ngettext(
        "Not quite: {count} marble is still outside.",
        "Not quite: {count} marbles are still outside.",
        len(outside),
    )


@dataclass
class PuzzleCog(Cog):
    puzzles: PuzzleService

    @command("Solve a one-minute puzzle, in private", private=True)
    @app_commands.describe(difficulty=N_("How hard it is (default: the same as your last one)"))
    @app_commands.choices(difficulty=choices(DIFFICULTIES))
    async def puzzle(self, reply: InteractionReply, difficulty: str | None = None) -> None:
        await self.on_new(reply, NewPuzzle(Difficulty(difficulty) if difficulty else ""))

    @handles(NewPuzzle)
    async def on_new(self, reply: PersonReply, action: NewPuzzle) -> None:
        given = await self.puzzles.give(reply.request.user_id, action.difficulty or None)
        await self._show(reply, given)

    @handles(TapPuzzle)
    async def on_tap(self, reply: PersonReply, action: TapPuzzle) -> None:
        if action.help == "ask":
            await reply.edit(confirm_solution(action))
            return
        given = await self.puzzles.play(reply.request.user_id, action.number, action.apply)
        await self._show(reply, given, action.pick_in(given.solving))

    @handles(StepSolution)
    async def on_step(self, reply: PersonReply, action: StepSolution) -> None:
        drawing = render_on(self.workers.drawing, solution_step, action.number, action.move)
        await (reply.edit(drawing) if action.is_open else reply.send(drawing, private=True))

    async def _show(
        self, reply: PersonReply, given: AssignedPuzzle, pick: Pick | None = None
    ) -> None:
        await reply.privately(render_on(self.workers.drawing, _practice_card, given, pick))
