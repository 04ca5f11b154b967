"""The daily puzzle: a private attempt, and a result that is safe to share."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.core import i18n
from bot.core.i18n import _, ngettext, ordinal
from bot.core.markup import countdown, inert
from bot.features.bulls.views.clues import (
    clue_lines,
    code,
    code_form,
    describe,
    guesses,
    meaning,
    pegs,
    tracker,
)
from bot.features.daily.actions import DirectGuess, InDaily, ReviewDaily
from bot.features.daily.service import Attempt, Finish
from bot.features.daily.store import DailyPuzzle
from bot.ui import cards
from bot.ui.cards import Card, Form, PlainText, heading, small
from engine.bulls.codes import Clue, Mode, Variant
from engine.errors import N_

_MOST_ROWS = 50
_MOST_SHARED_ROWS = 12
_TITLES = {Mode.WORDS: N_("Daily word, {date}"), Mode.DIGITS: N_("Daily number, {date}")}
_NAMES = {Mode.WORDS: N_("Word"), Mode.DIGITS: N_("Number")}
TODAYS = {Mode.WORDS: N_("Today's word"), Mode.DIGITS: N_("Today's number")}


def attempt(mine: Attempt, *, may_share: bool) -> Card:
    (day, mode), today, variant = mine.puzzle, mine.today, Variant(mine.puzzle.mode)
    sections = [
        [heading(f"📅 {_title(mine.puzzle)}"), *_status(mine)],
        clue_lines(mine.clues, _MOST_ROWS),
    ]
    step = partial(InDaily, day, mode)
    if mine.answer is None:
        sections.append(tracker(variant, mine.clues))
        buttons = [step("guess").button(_("Guess"), ButtonStyle.primary)]
        buttons += [step("quit").button(_("Give up"))] * bool(mine.clues)
    else:
        buttons = [step("share").button(_("Share"), ButtonStyle.success)] * may_share
        buttons = [*buttons, step("copy").button(_("Copy"))] if mine.finish else []
        buttons.append(ReviewDaily(day, mode, 0, is_open=False).button(_("Review")))

    if day == today:
        [other] = set(TODAYS) - {mode}
        footer = _("The next one comes {in_a_while}", in_a_while=countdown(mine.next_at))
    else:
        other, footer = mode, _("This is yesterday's, which you began in time.")
    buttons.append(InDaily(today, other, "show").button(_(TODAYS[other])))
    missed = [
        _("You missed one. {puzzle}: {secret}", puzzle=_title(puzzle), secret=code(secret))
        for puzzle, secret in mine.missed
    ]
    items = cards.ruled([cards.text(*lines) for lines in sections if lines])
    colour = cards.GREEN if mine.finish else cards.GREY if mine.answer else cards.BLUE
    below = cards.text(*map(small, [*missed, footer]))
    return Card([cards.panel(colour, *items, *cards.rows(buttons), below)])


def confirm_give_up(puzzle: DailyPuzzle) -> Card:
    question = _("Give up and see the answer? It won't count for your streak.")
    return cards.notice(
        question,
        InDaily(*puzzle, "gave up").button(_("Confirm"), ButtonStyle.danger),
        InDaily(*puzzle, "back").button(_("Cancel")),
    )


def shared(theirs: Attempt, name: str) -> Card:
    assert theirs.finish is not None
    words = cards.text(
        heading(f"📅 {_title(theirs.puzzle)}"),
        _("{name} solved it.", name=inert(name)),
        *_achievements(theirs, theirs.finish),
    )
    play = InDaily(theirs.puzzle.day, theirs.puzzle.mode, "show").button(_("Try it"))
    return Card([cards.panel(cards.GREEN, words, cards.text(*_grid(theirs)), *cards.rows([play]))])


def to_copy(mine: Attempt) -> PlainText:
    """A message of its own, since a phone copies a whole one, and the card shows the answer."""
    top = f"Bullhop · {_title(mine.puzzle)} · {guesses(len(mine.clues))}"
    return PlainText("\n".join([top, *_grid(mine)]))


def which_game(puzzle: DailyPuzzle, guess: str) -> Card:
    question = _("Is {guess} for your daily, or for this channel's game?", guess=code(guess))
    caveat = _(
        "In a channel, everyone sees it. Pick that, and I won't ask until you go back to the daily."
    )
    return cards.notice(
        f"{question}\n{small(caveat)}",
        DirectGuess(puzzle.day, guess, True).button(_("For the daily"), ButtonStyle.primary),
        DirectGuess(puzzle.day, guess, False).button(_("For this channel")),
    )


def guess_form(puzzle: DailyPuzzle, clues: Sequence[Clue]) -> Form:
    return code_form(InDaily(*puzzle, "guessed"), _title(puzzle), Variant(puzzle.mode), clues)


def name_of(puzzle: DailyPuzzle) -> str:
    return _(_NAMES[puzzle.mode])


def _title(puzzle: DailyPuzzle) -> str:
    return _(_TITLES[puzzle.mode], date=i18n.day(puzzle.day))


def _status(mine: Attempt) -> list[str]:
    if mine.finish:
        found = _("You found {secret}.", secret=code(mine.clues[-1].guess))
        return [f"🎉 {found}", *_achievements(mine, mine.finish)]
    if mine.answer:
        return [_("You gave up. The secret was {secret}.", secret=code(mine.answer))]
    description = describe(Variant(mine.puzzle.mode))
    secret = _("The secret: {description}. Only you can see your guesses.", description=description)
    return [secret, *meaning(mine.puzzle.mode)]


def _achievements(attempt: Attempt, finish: Finish) -> list[str]:
    figures = [
        f"**{guesses(len(attempt.clues))}**",
        _("par {par}", par=finish.par),
        "🔥 " + ngettext("{count}-day streak", "{count}-day streak", finish.streak),
    ]
    lines = [" · ".join(figures)]
    if finish.standing:
        lines.append(
            ngettext(
                "{place} of {count} solver in this server",
                "{place} of {count} solvers in this server",
                finish.standing.solvers,
                place=ordinal(finish.standing.place),
            )
        )
    return lines


def _grid(attempt: Attempt) -> list[str]:
    """Counts alone, so that it shows neither symbols nor places."""
    rows = [f"{feedback} {pegs(feedback)}".strip() for _guess, feedback in attempt.clues]
    hidden = len(rows) - _MOST_SHARED_ROWS
    return ["… " + _("{count} more", count=hidden), *rows[hidden:]] if hidden > 0 else rows
