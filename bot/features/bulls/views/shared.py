"""A channel's shared game of Bulls and Cows."""

from itertools import groupby

from discord import ButtonStyle, ui

from bot.features.bulls.shared import SharedGame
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


def history(game: SharedGame) -> Card:
    row = game.row
    items = [cards.text(*_heading(game))]
    if game.guesses:
        items += [ui.Separator(), cards.text(*_rows(game))]
    if row.help_taken_by:
        takers = ", ".join(sorted(map(row.name, row.help_taken_by)))
        items.append(cards.text(f"-# 💡 Hint taken by {takers}"))
    if not row.ending:
        buttons = [guess_button(row.id)]
    else:
        review = ReviewGuesses(row.id).button("Review", disabled=not game.guesses)
        buttons = [play_again(game.settings.variant), review]
    colour = {None: cards.BLUE, Ending.WON: cards.GREEN}.get(row.ending, cards.GREY)
    return Card([cards.panel(colour, *items, *cards.rows(buttons))])


def every_guess(game: SharedGame) -> Card:
    """A file to go under a history that is too long to show in full."""
    if len(game.guesses) <= _MOST_ROWS:
        return Card([])
    return cards.download("guesses.txt", clue_file(game.clues))


def collapsed(game: SharedGame, shown: int) -> Card:
    """The line that an earlier history shrinks to, once a later one stands below it."""
    if not shown:
        return cards.notice(f"-# 🐂 Bulls and Cows: {describe(game.settings.variant)}")
    return cards.notice(clue_line(shown, game.guesses[shown - 1].clue))


def guess_button(game_id: int) -> Button:
    return OpenGuessForm(game_id).button("Guess", ButtonStyle.primary)


def guess_form(game_id: int, variant: Variant) -> Form:
    return code_form(SubmitGuess(game_id), "Your guess", variant)


def confirm_replace(game: SharedGame, variant: Variant) -> Card:
    return cards.confirmation(
        f"A game is running here, {guesses(len(game.guesses))} in. End it and start another?",
        StartBulls(variant.mode, variant.length, variant.repeats, replacing=game.row.id),
    )


def play_again(variant: Variant) -> Button:
    action = StartBulls(variant.mode, variant.length, variant.repeats)
    return action.button("Play again", ButtonStyle.success)


def _heading(game: SharedGame) -> list[str]:
    row, variant = game.row, game.settings.variant
    secret = code(game.settings.secret)
    if row.ending is Ending.WON:
        how = ", with a hint" if row.helped else ""
        found = f"{row.name(game.guesses[-1].user_id)} found {secret}{how}."
        return [f"### 🎉 Solved in {guesses(len(game.guesses))}", found]
    if row.ending:
        why = "Nobody played for a day" if row.ending is Ending.EXPIRED else "Game over"
        return [_TITLE, f"{why}. The secret was {secret}."]
    lines = [_TITLE, f"My secret is {describe(variant)}."]
    if len(game.guesses) < 2:
        symbol = variant.mode.symbol
        lines.append(f"-# A bull is a right {symbol} in the right place, a cow in the wrong place.")
    if not game.guesses:
        lines.append(f"Start with `/guess {example(variant)}`, or the button.")
    return lines


def _rows(game: SharedGame) -> list[str]:
    total = len(game.guesses)
    hidden = max(0, total - _MOST_ROWS)
    lines = [f"-# {guesses(hidden)} before these · `/bulls show` has them all"] if hidden else []
    numbered = enumerate(game.guesses[hidden:], start=hidden + 1)
    for user_id, run in groupby(numbered, key=lambda row: row[1].user_id):
        lines += [clue_line(number, guess.clue, width=len(str(total))) for number, guess in run]
        if game.row.guild_id or game.row.user_installed:
            lines.append(f"-# by {game.row.name(user_id)}")
    return lines
