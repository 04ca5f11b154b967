"""A channel's shared game of Bulls and Cows."""

from itertools import groupby

from discord import ButtonStyle, ui

from bot.features.bulls.shared import Puzzle
from bot.features.bulls.views.clues import (
    clue_file,
    clue_line,
    code,
    code_form,
    describe,
    example,
    guesses,
)
from bot.games.rows import Ending
from bot.ui import cards
from bot.ui.actions import OpenGuessForm, ReviewGuesses, StartBulls, SubmitGuess
from bot.ui.cards import Button, Card, Form
from engine.bulls.codes import Variant

_MOST_ROWS = 25
_TITLE = "### 🐂 Bulls and Cows"


def history(puzzle: Puzzle) -> Card:
    record = puzzle.record
    items = [cards.text(*_heading(puzzle))]
    if puzzle.guesses:
        items += [ui.Separator(), cards.text(*_rows(puzzle))]
    if record.help_taken_by:
        takers = ", ".join(sorted(map(record.name, record.help_taken_by)))
        items.append(cards.text(f"-# 💡 Hint taken by {takers}"))
    if not record.ending:
        buttons = [guess_button(record.id)]
    else:
        review = ReviewGuesses(record.id).button("Review", disabled=not puzzle.guesses)
        buttons = [play_again(puzzle.settings.variant), review]
    colour = {None: cards.BLUE, Ending.WON: cards.GREEN}.get(record.ending, cards.GREY)
    return Card([cards.panel(colour, *items, *cards.rows(buttons))])


def every_guess(puzzle: Puzzle) -> Card:
    """A file to go under a history that is too long to show in full."""
    if len(puzzle.guesses) <= _MOST_ROWS:
        return Card([])
    return cards.download("guesses.txt", clue_file(puzzle.clues))


def remnant(puzzle: Puzzle, shown: int) -> Card:
    """The line that an earlier history shrinks to, once a later one stands below it."""
    if not shown:
        return cards.notice(f"-# 🐂 Bulls and Cows: {describe(puzzle.settings.variant)}")
    return cards.notice(clue_line(shown, puzzle.guesses[shown - 1].clue))


def guess_button(game_id: int) -> Button:
    return OpenGuessForm(game_id).button("Guess", ButtonStyle.primary)


def guess_form(game_id: int, variant: Variant) -> Form:
    return code_form(SubmitGuess(game_id), "Your guess", variant)


def confirm_replace(puzzle: Puzzle, variant: Variant) -> Card:
    return cards.confirmation(
        f"A game is running here, {guesses(len(puzzle.guesses))} in. End it and start another?",
        StartBulls(variant.mode, variant.length, variant.repeats, replacing=puzzle.record.id),
    )


def play_again(variant: Variant) -> Button:
    action = StartBulls(variant.mode, variant.length, variant.repeats)
    return action.button("Play again", ButtonStyle.success)


def _heading(puzzle: Puzzle) -> list[str]:
    record, variant = puzzle.record, puzzle.settings.variant
    secret = code(puzzle.settings.secret)
    if record.ending is Ending.WON:
        how = ", with a hint" if record.helped else ""
        found = f"{record.name(puzzle.guesses[-1].user_id)} found {secret}{how}."
        return [f"### 🎉 Solved in {guesses(len(puzzle.guesses))}", found]
    if record.ending:
        why = "Nobody played for a day" if record.ending is Ending.EXPIRED else "Game over"
        return [_TITLE, f"{why}. The secret was {secret}."]
    lines = [_TITLE, f"My secret is {describe(variant)}."]
    if len(puzzle.guesses) < 2:
        symbol = variant.mode.symbol
        lines.append(f"-# A bull is a right {symbol} in the right place, a cow in the wrong place.")
    if not puzzle.guesses:
        lines.append(f"Start with `/guess {example(variant)}`, or the button.")
    return lines


def _rows(puzzle: Puzzle) -> list[str]:
    total = len(puzzle.guesses)
    hidden = max(0, total - _MOST_ROWS)
    lines = [f"-# {guesses(hidden)} before these · `/bulls show` has them all"] if hidden else []
    numbered = enumerate(puzzle.guesses[hidden:], start=hidden + 1)
    for user_id, run in groupby(numbered, key=lambda row: row[1].user_id):
        lines += [clue_line(number, guess.clue, width=len(str(total))) for number, guess in run]
        if puzzle.record.guild_id or puzzle.record.answers_only:
            lines.append(f"-# by {puzzle.record.name(user_id)}")
    return lines
