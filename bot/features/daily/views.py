"""The daily puzzle: a private attempt, and a result that is safe to share."""

from discord import ButtonStyle, ui

from bot.core.markup import count, countdown, inert, ordinal
from bot.features.bulls.views.clues import clue_lines, code, code_form, describe, guesses
from bot.features.daily.service import Attempt, Finish, next_midnight
from bot.features.daily.store import DailyPuzzle
from bot.ui import cards
from bot.ui.actions import DirectGuess, InDaily
from bot.ui.cards import Card, Form, PlainText
from engine.bulls.codes import Mode, Variant

_MOST_ROWS = 50
_MOST_SHARED_ROWS = 12
_NOUNS = {Mode.WORDS: "word", Mode.DIGITS: "number"}


def attempt(mine: Attempt, *, may_share: bool) -> Card:
    (day, mode), today = mine.puzzle, mine.now.date()
    lines = [f"### 📅 {_title(mine.puzzle)}"]
    if mine.finish:
        lines += [f"🎉 You found {code(mine.clues[-1].guess)}.", *_achievements(mine, mine.finish)]
        buttons = [InDaily(day, mode, "share").button("Share", ButtonStyle.success)] * may_share
        buttons.append(InDaily(day, mode, "copy").button("Copy"))
    else:
        lines += [f"The secret is {describe(Variant(mode))}. Only you can see your guesses."]
        buttons = [InDaily(day, mode, "guess").button("Guess", ButtonStyle.primary)]

    if day == today:
        [other] = set(Mode) - {mode}
        footer = f"-# The next one comes {countdown(next_midnight(mine.now))}"
    else:
        other, footer = mode, "-# This is yesterday's, which you began in time."
    buttons.append(InDaily(today, other, "show").button(f"Today's {_NOUNS[other]}"))

    items = [cards.text(*lines)]
    if mine.clues:
        items += [ui.Separator(), cards.text(*clue_lines(mine.clues, _MOST_ROWS))]
    colour = cards.GREEN if mine.finish else cards.BLUE
    return Card([cards.panel(colour, *items, *cards.rows(buttons), cards.text(footer))])


def shared(theirs: Attempt, name: str) -> Card:
    assert theirs.finish is not None
    words = cards.text(
        f"### 📅 {_title(theirs.puzzle)}",
        f"{inert(name)} solved it.",
        *_achievements(theirs, theirs.finish),
    )
    play = InDaily(theirs.puzzle.day, theirs.puzzle.mode, "show").button("Try it")
    return Card([cards.panel(cards.GREEN, words, cards.text(*_grid(theirs)), *cards.rows([play]))])


def to_copy(mine: Attempt) -> PlainText:
    """A message of its own, since a phone copies a whole one, and the card shows the answer."""
    heading = f"Bullhop · {_title(mine.puzzle)} · {guesses(len(mine.clues))}"
    return PlainText("\n".join([heading, *_grid(mine)]))


def which_game(puzzle: DailyPuzzle, guess: str) -> Card:
    return cards.notice(
        f"Is {code(guess)} for your daily {_NOUNS[puzzle.mode]}, or for this channel's game?\n"
        "-# In a channel, everyone sees it. Pick that, "
        "and I won't ask until you go back to the daily.",
        DirectGuess(puzzle.day, guess, True).button("For the daily", ButtonStyle.primary),
        DirectGuess(puzzle.day, guess, False).button("For this channel"),
    )


def guess_form(puzzle: DailyPuzzle) -> Form:
    return code_form(InDaily(*puzzle, "guessed"), _title(puzzle), Variant(puzzle.mode))


def _title(puzzle: DailyPuzzle) -> str:
    return f"Daily {_NOUNS[puzzle.mode]}, {puzzle.day.day} {puzzle.day:%b %Y}"


def _achievements(attempt: Attempt, finish: Finish) -> list[str]:
    lines = [
        f"**{guesses(len(attempt.clues))}** · par {finish.par} · 🔥 {finish.streak}-day streak"
    ]
    if finish.standing:
        place, solvers = finish.standing
        lines.append(f"{ordinal(place)} of {count(solvers, 'solver')} in this server")
    return lines


def _grid(attempt: Attempt) -> list[str]:
    """Counts alone, sorted, so that it shows neither symbols nor places."""
    rows = [
        f"{'🟩' * bulls}{'🟡' * cows}{'▪️' * (len(guess) - bulls - cows)} +{bulls} -{cows}"
        for guess, (bulls, cows) in attempt.clues
    ]
    hidden = len(rows) - _MOST_SHARED_ROWS
    return [f"… {hidden} more", *rows[hidden:]] if hidden > 0 else rows
