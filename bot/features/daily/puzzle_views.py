"""The private card of an attempt, for a code and for checkers, with its buttons and forms."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Literal

from discord import ButtonStyle

from bot.core.i18n import _
from bot.features.bulls import clues
from bot.features.bulls.actions import GuessInChannel
from bot.features.bulls.inputs import guess_controls
from bot.features.bulls.notes_service import NO_NOTES
from bot.features.checkers.actions import NewPuzzle, PuzzleTap
from bot.features.checkers.puzzles import PuzzleFrame, puzzle_card
from bot.features.daily import views
from bot.features.daily.state import CheckersPuzzleState, CodeState, Daily, DailyAttempt
from bot.ui import cards
from bot.ui.cards import Card, Display, Item, heading, small
from engine.bulls.reading import read_guess

_MAX_CLUE_ROWS = 50


class CodeAction(views.DailyAction):
    """Base class of the actions in an attempt at a code. Its fields are `Daily.action_fields`."""

    is_practice: bool

    @property
    def daily(self) -> Daily:
        return super().daily._replace(is_practice=self.is_practice)


class OpenDailyForm(CodeAction, tag="daily-form"):
    pegs: str = ""


class DailyNotes(CodeAction, tag="daily-notes"):
    """Opens the form for notes, and receives it."""


class GuessInDaily(CodeAction, tag="daily-guess"):
    """Chooses the puzzle that a typed guess was meant for."""

    guess: str


class GiveUpDaily(CodeAction, tag="in-daily"):
    step: Literal["ask", "cancel", "give-up"]


class ReviewDaily(CodeAction, tag="daily-coach"):
    page: int
    is_open: bool


class AboutDaily(CodeAction, tag="about-daily"):
    """The topic of a DM in which text is read as a guess at this puzzle."""


class TapDaily(PuzzleTap, tag="tap-daily"):
    day: date
    is_practice: bool


def open_code_card(attempt: DailyAttempt, state: CodeState, pegs: str = "") -> Card:
    variant, fields = state.variant, attempt.daily.action_fields
    secret = _("My secret: {description}.", description=clues.describe(variant))
    buttons = [DailyNotes(*fields).button(_("Notes"))]
    if state.guesses:
        buttons.append(GiveUpDaily(*fields, "ask").button(_("Give up")))
    controls = guess_controls(variant, pegs, partial(OpenDailyForm, *fields), *buttons)
    status = [secret, *clues.meaning(variant.mode)]
    return _code_card(attempt, state, cards.BLUE, status, controls)


def finished_code_card(
    attempt: DailyAttempt, state: CodeState, par: int | None, *, may_share: bool
) -> Card:
    secret = clues.code(state.variant, state.secret)
    review = ReviewDaily(*attempt.daily.action_fields, 0, is_open=False).button(_("Review"))
    buttons = cards.rows([*views.finished_buttons(attempt, may_share=may_share), review])
    if not state.solved_in:
        status = [_("You gave up. The secret was {secret}.", secret=secret)]
        return _code_card(attempt, state, cards.GREY, status, buttons)
    status = ["🎉 " + _("You found {secret}.", secret=secret), *views.result_lines(attempt, par)]
    return _code_card(attempt, state, cards.GREEN, status, buttons)


def checkers_card(
    display: Display,
    attempt: DailyAttempt,
    state: CheckersPuzzleState,
    tap: PuzzleTap | None,
    *,
    may_share: bool,
) -> Card:
    daily, progress = attempt.daily, state.solving.progress
    note = _(
        "This is try {number}. Each wrong answer, hint or restart adds one.", number=progress.tries
    )
    result = views.result_lines(attempt) if state.solved_in else []
    buttons = views.finished_buttons(attempt, may_share=may_share)
    buttons.append(NewPuzzle().button(_("More puzzles")))
    taps = TapDaily(daily.day, daily.is_practice, revision=progress.revision)
    frame = PuzzleFrame(state.number, f"📅 {views.title(daily)}", taps, note, result, buttons)
    pick = tap.pick_in(state.solving) if tap else None
    return puzzle_card(display, state.solving, frame, pick) + Card(views.footer(attempt))


def confirm_give_up(daily: Daily) -> Card:
    question = _("Give up and see the answer? It won't count for your streak.")
    give_up = GiveUpDaily(*daily.action_fields, "give-up")
    return cards.confirmation(question, give_up, replace(give_up, step="cancel"))


def which_game(daily: Daily, text: str) -> Card:
    assert daily.kind.variant
    guess = read_guess(daily.kind.variant, text)
    question = _(
        "Is {guess} for your daily, or for this channel's game?",
        guess=clues.code(daily.kind.variant, guess),
    )
    caveat = _(
        "A guess for the channel is public. If you choose it, I won't ask again until you "
        "reopen the daily."
    )
    return cards.notice(
        f"{question}\n{small(caveat)}",
        GuessInDaily(*daily.action_fields, guess).button(_("For the daily"), ButtonStyle.primary),
        GuessInChannel(guess).button(_("For this channel")),
    )


def which_puzzle(dailies: Sequence[Daily], text: str) -> Card:
    """Ask which puzzle a guess is for. The text must be a valid guess for the first."""
    assert dailies[0].kind.variant
    guess = read_guess(dailies[0].kind.variant, text)
    buttons = [GuessInDaily(*d.action_fields, guess).button(views.title(d)) for d in dailies]
    return cards.notice(_("Which puzzle is that guess for?"), *buttons)


def _code_card(
    attempt: DailyAttempt, state: CodeState, colour: int, status: list[str], controls: list[Item]
) -> Card:
    notes = NO_NOTES if state.is_over else attempt.notes
    texts = cards.sections(
        [heading(f"📅 {views.title(attempt.daily)}"), *status],
        clues.clue_lines(state.variant, state.clues, _MAX_CLUE_ROWS, notes),
        clues.notes_lines(state.variant, notes),
    )
    card = Card([cards.panel(colour, *texts, *controls, *views.footer(attempt))])
    return card.about(AboutDaily(*attempt.daily.action_fields), is_replaceable=not state.is_over)
