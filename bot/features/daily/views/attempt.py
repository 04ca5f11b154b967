"""The daily puzzle: a private attempt, and a result that is safe to share."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from discord import ButtonStyle

from bot.core import i18n
from bot.core.i18n import _, ngettext, ordinal
from bot.core.markup import countdown, inert
from bot.features.bulls.views import clues
from bot.features.bulls.views.clues import (
    clue_lines,
    code,
    code_form,
    describe,
    guesses,
    language_note,
    meaning,
    tracker,
)
from bot.features.bulls.views.keypad import guess_controls
from bot.features.daily.actions import (
    DirectGuess,
    InDaily,
    OpenTodays,
    OpenTodaysCheckers,
    ReviewDaily,
    Step,
)
from bot.features.daily.service import Attempt, Finish
from bot.features.daily.store import DailyPuzzle, Standing
from bot.ui import cards
from bot.ui.cards import Button, Card, Form, PlainText, heading, small
from engine.bulls.codes import Clue, Mode
from engine.bulls.reading import read_guess
from engine.errors import N_

_MOST_ROWS = 50
_MOST_SHARED_ROWS = 12
_TITLES = {
    Mode.WORDS: N_("Daily word, {date}"),
    Mode.DIGITS: N_("Daily number, {date}"),
    Mode.COLOURS: N_("Daily colours, {date}"),
}
_NAMES = {Mode.WORDS: N_("Word"), Mode.DIGITS: N_("Number"), Mode.COLOURS: N_("Colours")}
TODAYS = {
    Mode.WORDS: N_("Today's word"),
    Mode.DIGITS: N_("Today's number"),
    Mode.COLOURS: N_("Today's colours"),
}


def attempt(mine: Attempt, *, may_share: bool, pegs: str = "") -> Card:
    puzzle, variant = mine.puzzle, mine.puzzle.variant
    sections = [
        [heading(f"📅 {_title(puzzle)}"), *_status(mine)],
        clue_lines(variant, mine.clues, _MOST_ROWS),
    ]
    step = partial(_step, puzzle)
    if mine.answer is None:
        sections.append(tracker(variant, mine.clues))
        controls = guess_controls(variant, pegs, partial(step, "guess"))
        buttons = [step("quit").button(_("Give up"))] * bool(mine.clues)
    else:
        controls = []
        buttons = [step("share").button(_("Share"), ButtonStyle.success)] * may_share
        buttons = [*buttons, step("copy").button(_("Copy"))] if mine.finish else []
        buttons.append(ReviewDaily(*puzzle, 0, is_open=False).button(_("Review")))

    if puzzle.day == mine.today:
        footer = _("The next one comes {in_a_while}", in_a_while=countdown(mine.next_at))
        others = [
            OpenTodays(mine.today, mode).button(_(label))
            for mode, label in TODAYS.items()
            if mode != puzzle.mode
        ]
        others.append(todays_checkers(mine.today))
    else:
        footer = _("This is yesterday's, which you began in time.")
        others = [_step(puzzle._replace(day=mine.today), "show").button(_(TODAYS[puzzle.mode]))]
    missed = [
        _(
            "You missed one. {puzzle}: {secret}",
            puzzle=_title(past),
            secret=code(past.variant, secret),
        )
        for past, secret in mine.missed
    ]
    items = cards.ruled([cards.text(*lines) for lines in sections if lines])
    colour = cards.GREEN if mine.finish else cards.GREY if mine.answer else cards.BLUE
    below = cards.text(*map(small, [*missed, footer]))
    return Card(
        [cards.panel(colour, *items, *controls, *cards.rows(buttons), below, *cards.rows(others))]
    )


def confirm_give_up(puzzle: DailyPuzzle) -> Card:
    question = _("Give up and see the answer? It won't count for your streak.")
    return cards.notice(
        question,
        _step(puzzle, "reveal").button(_("Confirm"), ButtonStyle.danger),
        _step(puzzle, "back").button(_("Cancel")),
    )


def shared(theirs: Attempt, name: str) -> Card:
    assert theirs.finish is not None
    words = cards.text(
        heading(f"📅 {_title(theirs.puzzle)}"),
        _("{name} solved it.", name=inert(name)),
        *_achievements(theirs, theirs.finish),
    )
    play = _step(theirs.puzzle, "show").button(_("Try it"))
    return Card([cards.panel(cards.GREEN, words, cards.text(*_grid(theirs)), *cards.rows([play]))])


def to_copy(mine: Attempt) -> PlainText:
    """A message of its own, since a phone copies a whole one, and the card shows the answer."""
    top = f"Bullhop · {_title(mine.puzzle)} · {guesses(len(mine.clues))}"
    return PlainText("\n".join([top, *_grid(mine)]))


def which_game(puzzle: DailyPuzzle, text: str) -> Card:
    guess = read_guess(puzzle.variant, text)
    question = _(
        "Is {guess} for your daily, or for this channel's game?", guess=code(puzzle.variant, guess)
    )
    caveat = _(
        "In a channel, everyone sees it. Pick that, and I won't ask until you go back to the daily."
    )
    return cards.notice(
        f"{question}\n{small(caveat)}",
        DirectGuess(*puzzle, guess, True).button(_("For the daily"), ButtonStyle.primary),
        DirectGuess(*puzzle, guess, False).button(_("For this channel")),
    )


def guess_form(puzzle: DailyPuzzle, so_far: Sequence[Clue]) -> Form:
    return code_form(_step(puzzle, "guessed"), _("Your guess"), puzzle.variant, so_far)


def todays_checkers(day: date, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    return OpenTodaysCheckers(day).button(_("Today's checkers"), style)


def name_of(puzzle: DailyPuzzle) -> str:
    return _(_NAMES[puzzle.mode]) + language_note(puzzle.variant)


def _step(puzzle: DailyPuzzle, step: Step, pegs: str = "") -> InDaily:
    return InDaily(puzzle.day, puzzle.mode, step, puzzle.language, pegs)


def _title(puzzle: DailyPuzzle) -> str:
    return _(_TITLES[puzzle.mode], date=i18n.day(puzzle.day)) + language_note(puzzle.variant)


def _status(mine: Attempt) -> list[str]:
    if mine.finish:
        found = _("You found {secret}.", secret=code(mine.puzzle.variant, mine.clues[-1].guess))
        return [f"🎉 {found}", *_achievements(mine, mine.finish)]
    if mine.answer:
        return [
            _(
                "You gave up. The secret was {secret}.",
                secret=code(mine.puzzle.variant, mine.answer),
            )
        ]
    description = describe(mine.puzzle.variant)
    secret = _("The secret: {description}. Only you can see your guesses.", description=description)
    return [secret, *meaning(mine.puzzle.mode)]


def _achievements(attempt: Attempt, finish: Finish) -> list[str]:
    figures = [f"**{guesses(len(attempt.clues))}**", _("par {par}", par=finish.par)]
    return achievements(figures, finish.streak, finish.standing)


def achievements(figures: Sequence[str], streak: int, standing: Standing | None) -> list[str]:
    days = "🔥 " + ngettext("{count}-day streak", "{count}-day streak", streak)
    lines = [" · ".join([*figures, days])]
    if standing:
        lines.append(
            ngettext(
                "{place} of {count} solver in this server",
                "{place} of {count} solvers in this server",
                standing.solvers,
                place=ordinal(standing.place),
            )
        )
    return lines


def _grid(attempt: Attempt) -> list[str]:
    """Counts alone, so that it shows neither symbols nor places."""
    rows = [f"{feedback} {clues.pegs(feedback)}".strip() for _guess, feedback in attempt.clues]
    hidden = len(rows) - _MOST_SHARED_ROWS
    return ["… " + _("{count} more", count=hidden), *rows[hidden:]] if hidden > 0 else rows
