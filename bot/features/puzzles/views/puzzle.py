"""A puzzle's card: its target, its board, and how the attempt went."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from discord import ButtonStyle

from bot.core.i18n import _, ngettext
from bot.features.checkers.marks import hole_marks, marble_marks
from bot.features.checkers.views.board import drawing
from bot.features.checkers.views.controls import Pick
from bot.features.checkers.views.practice import two_taps
from bot.features.puzzles.actions import InPuzzle, NewPuzzle, NextPuzzle
from bot.features.puzzles.service import Given
from bot.features.puzzles.state import Solving, Step
from bot.ui import cards
from bot.ui.cards import Button, Card, heading, small
from bot.ui.custom_id import Action
from engine.checkers.puzzles import Attempt, Difficulty
from engine.checkers.rules import Move
from engine.errors import N_
from render.checkers.scene import Scene

DIFFICULTIES = {
    Difficulty.EASY: N_("Easy"),
    Difficulty.MEDIUM: N_("Medium"),
    Difficulty.HARD: N_("Hard"),
}


class Frame(NamedTuple):
    """What differs between one place where a puzzle is played and another."""

    title: str
    act: Callable[[Step, int, int], Action]
    note: str
    """Shown while it is being played, and the rest once it is over."""
    closing: Sequence[str]
    onward: Sequence[Button]


def practice(given: Given, pick: Pick | None, *, as_text: bool) -> Card:
    solving, levels = given.solving, list(Difficulty)
    difficulty = solving.puzzle.difficulty
    place = levels.index(difficulty)
    onward = [
        NextPuzzle().button(_("Next"), ButtonStyle.primary),
        *(NewPuzzle(easier).button(_("Easier")) for easier in levels[:place][-1:]),
        *(NewPuzzle(harder).button(_("Harder")) for harder in levels[place + 1 :][:1]),
    ]
    streak = _("Solved at the first try: {streak} in a row.", streak=given.streak)
    frame = Frame(
        "🧩 "
        + _("Puzzle {number}", number=str(given.number))
        + f" · {_(DIFFICULTIES[difficulty])}",
        partial(InPuzzle, given.number, solving.progress.revision),
        "",
        [f"🔥 {streak}"] * solving.is_clean,
        onward,
    )
    return puzzle(solving, frame, pick, as_text=as_text)


def puzzle(solving: Solving, frame: Frame, pick: Pick | None, *, as_text: bool) -> Card:
    attempt, progress = solving.attempt, solving.progress
    note = "" if solving.is_over else frame.note
    top = Card([cards.text(heading(frame.title), *target(attempt), small(note))])
    if solving.is_over:
        verdict = _("One way to do it:") if progress.is_shown else "🎉 " + _("Solved!")
        words = "\n".join([verdict, _line(attempt), *frame.closing])
        return top + final_board(attempt, as_text) + cards.notice(words, *frame.onward)

    retry = frame.act("retry", 0, 0)
    helps = [
        frame.act("hint", 0, 0).button(_("Hint"), disabled=progress.has_hint),
        frame.act("ask", 0, 0).button(_("Solution")),
    ]
    if solving.is_missed:
        buttons = [retry.button(_("Try again"), ButtonStyle.primary), *helps]
        return top + final_board(attempt, as_text) + cards.notice(shortfall(attempt), *buttons)
    hint = solving.next_in_solution if progress.has_hint else None
    # Solution comes first, as it asks before it acts.
    others = [*reversed(helps), retry.button(_("Start over"), disabled=not progress.line)]
    board = two_taps(attempt, scene(attempt, hint), pick, frame.act, others, as_text=as_text)
    return top + board + advice(attempt, hint)


def confirm_solution(act: Callable[[Step], Action]) -> Card:
    return cards.notice(
        _("Give up and see the answer? It won't count for your streak."),
        act("show").button(_("Confirm"), ButtonStyle.danger),
        act("look").button(_("Cancel")),
    )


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
            "**Gain {steps} in {count} move.**",
            "**Gain {steps} in {count} moves.**",
            moves,
            steps=ngettext("{count} step", "{count} steps", gain),
        )
    if not attempt.turns:
        rules = [_("Steps count towards the top.")] * (gain is not None)
        rules += [_("Only you move, with any of your marbles.")] * (moves > 1)
        return [task, small(" ".join(rules))]
    done = _("Moves made: {made} of {total}", made=len(attempt.turns), total=moves)
    gained = [_("Steps gained: {steps}", steps=attempt.gained)] * (gain is not None)
    return [task, small(" · ".join([done, *gained]))]


def scene(attempt: Attempt, hint: Move | None) -> Scene:
    position = attempt.position
    return Scene(
        position, attempt.turns[-1:], suggestion=position.checked_path(hint) if hint else ()
    )


def advice(attempt: Attempt, hint: Move | None) -> Card:
    if hint is None:
        return Card([])
    words = _(
        "Tap **{marble}**, then **{hole}**. I would play `{move}`.",
        marble=marble_marks(attempt)[hint.start],
        hole=hole_marks(attempt.position, hint.start)[hint.end],
        move=str(hint),
    )
    return cards.notice(f"💡 {words}")


def final_board(attempt: Attempt, as_text: bool) -> Card:
    return drawing(Scene(attempt.position, attempt.turns, is_over=True), as_text)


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


def _line(attempt: Attempt) -> str:
    return " ".join(f"`{move}`" for move in attempt.line)
