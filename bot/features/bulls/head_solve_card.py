"""The card of a head solve, and its buttons."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from discord import ButtonStyle, ui

from bot.core.i18n import _, ngettext
from bot.core.request import Request
from bot.features.bulls.clues import (
    BULL,
    COW,
    clue_line,
    clue_lines,
    code,
    in_words,
    language_note,
    length_in_words,
    secrets_fit,
)
from bot.features.bulls.head_solve_service import HeadSolve
from bot.features.bulls.options import example
from bot.features.bulls.verdict import bet_line, solved_buttons
from bot.ui import cards
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Field, Form, heading, small
from engine.bulls.codes import Mode, Variant, score
from engine.bulls.colours import peg_text
from engine.bulls.feedback import possible_cows
from engine.bulls.progress import Stage


class HeadSolveAction(Action):
    solve: int
    revision: int


class CountBulls(HeadSolveAction, tag="count"):
    bulls: int


class GiveFeedback(HeadSolveAction, tag="feedback"):
    bulls: int
    cows: int


class InHeadSolve(HeadSolveAction, tag="head"):
    step: Literal["recount", "back", "unusual", "mistaken", "fix", "quit"]


class TellSecret(HeadSolveAction, tag="tell"):
    secret: str = ""
    """Blank for the button that opens a form, and for that form."""


class AddClues(HeadSolveAction, tag="more-clues"):
    clues: str = ""
    """Blank for the button that opens a form, and for that form."""


class AboutHeadSolve(Action, tag="about-head-solve"):
    pass


_MAX_ROWS = 30
_MAX_MISTAKES = 10


def question_card(solve: HeadSolve, request: Request, bulls: int | None = None) -> Card:
    """Make the card with the bot's guess. Feedback takes two taps: the bulls, and then the cows."""
    progress = solve.progress
    step = partial(InHeadSolve, *solve.key)
    controls = [step("back").button(_("Take back"))] if progress.clues else []
    controls.append(step("quit").button(_("Stop")))
    if progress.stage is Stage.SOLVED:
        return solved_card(solve, request)
    if progress.is_elsewhere:
        controls.insert(0, AddClues(*solve.key).button(_("Add clues")))
    if progress.is_elsewhere and progress.stage is not Stage.ASKING:
        words = [*_conflict(solve), small(_("To correct a score, give me that guess again."))]
        is_possible = progress.stage is Stage.NO_WORD_FITS
        answers = [step("unusual").button(_("It's unusual"))] if is_possible else []
    elif progress.stage is Stage.NO_WORD_FITS:
        words = [_("**No word I know fits.** Is your secret unusual, or was an answer wrong?")]
        answers = [
            step("unusual").button(_("It's unusual"), ButtonStyle.primary),
            step("mistaken").button(_("Find the mistake")),
        ]
    elif progress.stage is Stage.NOTHING_FITS:
        words = [
            "" if progress.candidates != 0 else _("**Nothing fits all of those answers.**"),
            _("Tell me your secret, and I'll show you where it went wrong."),
        ]
        answers = [TellSecret(*solve.key).button(_("Tell it"), ButtonStyle.primary)]
    elif bulls is None:
        how_many = _("How many **bulls**: right, and in the right place?")
        words = [*_guess(solve), f"{BULL} {how_many}"]
        if not request.is_public:
            words.append(small(_("Or type it all, like `+2 -1` or `2 bulls 1 cow`.")))
        answers = [_bulls_button(solve, count) for count in range(progress.variant.length + 1)]
    else:
        how_many = ngettext(
            "{count} bull. How many **cows**: right, but elsewhere?",
            "{count} bulls. How many **cows**: right, but elsewhere?",
            bulls,
        )
        words = [*_guess(solve), f"{COW} {how_many}"]
        answers = [
            GiveFeedback(*solve.key, bulls, cows).button(str(cows), ButtonStyle.success)
            for cows in possible_cows(progress.variant.length, bulls)
        ]
        controls = [step("recount").button(_("Back"))]
    return _card(solve, words, answers, controls)


def solved_card(solve: HeadSolve, request: Request, verdict: Sequence[str] = ()) -> Card:
    """Make the last card. Only a solve that the bot would repeat has a verdict, or is explained."""
    variant, clues = solve.progress.variant, solve.progress.clues
    secret = clues[-1].guess
    got_it = ngettext("Got it in {count} guess", "Got it in {count} guesses", len(clues))
    words = [heading(f"🎉 {got_it}"), _("It is {secret}.", secret=code(variant, secret)), *verdict]
    buttons = solved_buttons(variant, secret, may_share=request.is_public) if verdict else []
    back = InHeadSolve(*solve.key, "back").button(_("Take back"))
    return _card(solve, words, [*buttons, back], is_over=True)


def secret_form(action: TellSecret, variant: Variant) -> Form:
    field = Field(length_in_words(variant.mode, variant.length), example(variant))
    pegs = peg_text(variant.alphabet) if variant.mode is Mode.COLOURS else ""
    return Form(action, _("Your secret"), [field], pegs)


def mistakes_card(solve: HeadSolve, secret: str) -> Card:
    variant = solve.progress.variant
    mistakes = [
        _(
            "Guess {number}, {guess}, scores `{right}` ({in_words}). You said `{said}`.",
            number=number,
            guess=code(variant, guess),
            right=str(right),
            in_words=in_words(right),
            said=str(said),
        )
        for number, (guess, said) in enumerate(solve.progress.clues, start=1)
        if (right := score(secret, guess)) != said
    ]
    words = mistakes[:_MAX_MISTAKES] or [
        _("Every answer was right. It just isn't in my dictionary.") + language_note(variant)
    ]
    top = heading(_("It was {secret}", secret=code(variant, secret)))
    if not mistakes:
        return _card(solve, [top, *words], is_over=True)
    step = partial(InHeadSolve, *solve.key)
    controls = [
        step("fix").button(_("Fix it"), ButtonStyle.primary),
        step("quit").button(_("Stop")),
    ]
    return _card(solve, [top, *words], controls)


def _guess(solve: HeadSolve) -> list[str]:
    progress, variant, count = solve.progress, solve.progress.variant, solve.progress.candidates
    guess = code(variant, progress.guess).strip("*")
    if progress.is_elsewhere:
        fits = secrets_fit(variant, count, progress.names)
        return [*_conflict(solve), fits, heading(_("Try {guess} next", guess=guess))]
    left = ngettext("{count} candidate", "{count} candidates", count) if count else ""
    return [heading(_("Is it {guess}?", guess=guess)), small(left)]


def _conflict(solve: HeadSolve) -> list[str]:
    progress, variant = solve.progress, solve.progress.variant
    if progress.stage is Stage.NOTHING_FITS:
        problem = _("**Nothing fits.** These clues conflict:")
    elif variant.mode is Mode.WORDS:
        problem = _("**No word I know fits.** These clues conflict:")
    else:
        problem = _("**Unless a digit repeats,** these clues conflict:")
    lines = [clue_line(variant, clue) for clue in progress.conflict]
    return [problem, *lines] if lines or progress.stage is not Stage.ASKING else []


def _bulls_button(solve: HeadSolve, bulls: int) -> Button:
    has_no_cows = len(possible_cows(solve.progress.variant.length, bulls)) == 1
    action = GiveFeedback(*solve.key, bulls, 0) if has_no_cows else CountBulls(*solve.key, bulls)
    return action.button(str(bulls), ButtonStyle.primary)


def _think_of(variant: Variant) -> str:
    if variant.mode is Mode.COLOURS:
        return _(
            "Think of {length} pegs, which may repeat, from {pegs}",
            length=variant.length,
            pegs=peg_text(variant.alphabet),
        )
    if variant.mode is Mode.WORDS:
        word = _("Think of a {length}-letter word, and keep it to yourself.", length=variant.length)
        return word + language_note(variant)
    return ngettext(
        "Think of a {count}-digit number, and keep it to yourself.",
        "Think of a {count}-digit number, and keep it to yourself.",
        variant.length,
    )


def _card(
    solve: HeadSolve, words: Sequence[str], *button_rows: Sequence[Button], is_over: bool = False
) -> Card:
    progress = solve.progress
    above = clue_lines(progress.variant, progress.clues, _MAX_ROWS)
    if progress.is_elsewhere:
        top = cards.text(heading(f"🧩 {_('Your clues')}"), *above)
    else:
        intro = "" if above else _think_of(progress.variant)
        title = heading(f"🧠 {_('In your head')}")
        top = cards.text(title, intro, small(bet_line(progress.variant)), *above)
    rows = [row for buttons in button_rows for row in cards.rows(buttons)]
    panel = cards.panel(cards.GOLD, top, ui.Separator(), cards.text(*words), *rows)
    return Card([panel]).about(AboutHeadSolve(), is_replaceable=not is_over)
