"""The daily puzzle: a private attempt, and a result that is safe to share."""

from discord import ButtonStyle, ui

from bot.core import i18n
from bot.core.i18n import _, ngettext, ordinal
from bot.core.markup import countdown, inert
from bot.features.bulls.views.clues import clue_lines, code, code_form, describe, guesses
from bot.features.daily.actions import DirectGuess, InDaily
from bot.features.daily.service import Attempt, Finish, next_midnight
from bot.features.daily.store import DailyPuzzle
from bot.ui import cards
from bot.ui.cards import Card, Form, PlainText, heading, small
from engine.bulls.codes import Mode, Variant
from engine.errors import N_

_MOST_ROWS = 50
_MOST_SHARED_ROWS = 12
_TITLES = {Mode.WORDS: N_("Daily word, {date}"), Mode.DIGITS: N_("Daily number, {date}")}
_TODAYS = {Mode.WORDS: N_("Today's word"), Mode.DIGITS: N_("Today's number")}


def attempt(mine: Attempt, *, may_share: bool) -> Card:
    (day, mode), today = mine.puzzle, mine.now.date()
    lines = [heading(f"📅 {_title(mine.puzzle)}")]
    if mine.finish:
        lines.append("🎉 " + _("You found {secret}.", secret=code(mine.clues[-1].guess)))
        lines += _achievements(mine, mine.finish)
        buttons = [InDaily(day, mode, "share").button(_("Share"), ButtonStyle.success)] * may_share
        buttons.append(InDaily(day, mode, "copy").button(_("Copy")))
    else:
        description = describe(Variant(mode))
        lines.append(
            _("The secret: {description}. Only you can see your guesses.", description=description)
        )
        buttons = [InDaily(day, mode, "guess").button(_("Guess"), ButtonStyle.primary)]

    if day == today:
        [other] = set(Mode) - {mode}
        footer = _("The next one comes {in_a_while}", in_a_while=countdown(next_midnight(mine.now)))
    else:
        other, footer = mode, _("This is yesterday's, which you began in time.")
    buttons.append(InDaily(today, other, "show").button(_(_TODAYS[other])))

    items = [cards.text(*lines)]
    if mine.clues:
        items += [ui.Separator(), cards.text(*clue_lines(mine.clues, _MOST_ROWS))]
    colour = cards.GREEN if mine.finish else cards.BLUE
    return Card([cards.panel(colour, *items, *cards.rows(buttons), cards.text(small(footer)))])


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


def guess_form(puzzle: DailyPuzzle) -> Form:
    return code_form(InDaily(*puzzle, "guessed"), _title(puzzle), Variant(puzzle.mode))


def _title(puzzle: DailyPuzzle) -> str:
    return _(_TITLES[puzzle.mode], date=i18n.day(puzzle.day))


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
    """Counts alone, sorted, so that it shows neither symbols nor places."""
    rows = [
        f"{'🟩' * bulls}{'🟡' * cows}{'▪️' * (len(guess) - bulls - cows)} +{bulls} -{cows}"
        for guess, (bulls, cows) in attempt.clues
    ]
    hidden = len(rows) - _MOST_SHARED_ROWS
    return ["… " + _("{count} more", count=hidden), *rows[hidden:]] if hidden > 0 else rows
