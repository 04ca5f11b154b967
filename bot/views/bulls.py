"""A channel's game of Bulls and Cows."""

from itertools import groupby

from discord import ButtonStyle, ui

from bot.sessions.bulls import Puzzle
from bot.store.games import Ending
from bot.views import cards
from bot.views.actions import GiveUp, OpenGuessForm, ReplaceBulls, Solve, StartBulls, SubmitGuess
from bot.views.cards import Button, Card, Form, Upload, mention
from bot.views.clues import clue_line, describe, example, guesses, in_words
from engine.bulls.codes import Variant

_MOST_ROWS = 25
_TITLE = "### 🐂 Bulls and Cows"


def history(puzzle: Puzzle, *, typed_in_dm: bool = False, attach_all: bool = False) -> Card:
    """The game so far. Plain text in a DM might have been meant as a secret, so it offers that."""
    buttons = [play_again(puzzle.variant) if puzzle.record.ending else _guess_button(puzzle)]
    if typed_in_dm:
        buttons.append(solve_instead(puzzle.guesses[-1].clue.guess))

    items = [cards.text(*_heading(puzzle))]
    if puzzle.guesses:
        items += [ui.Separator(), cards.text(*_rows(puzzle))]
    uploads = []
    if attach_all and len(puzzle.guesses) > _MOST_ROWS:
        uploads.append(_every_guess(puzzle))
        items.append(cards.download(uploads[0]))
    items += cards.rows(buttons)
    if typed_in_dm:
        items.append(cards.text("-# While you play, what you type here is a guess · `/help`"))
    colours = {None: cards.BLUE, Ending.WON: cards.GREEN}
    return Card([cards.panel(colours.get(puzzle.record.ending, cards.GREY), *items)], uploads)


def remnant(puzzle: Puzzle, guesses_shown: int) -> Card:
    """The line that an earlier history shrinks to, once a later one stands below it."""
    if not guesses_shown:
        return cards.notice(f"-# 🐂 Bulls and Cows: {describe(puzzle.variant)}")
    shown = min(guesses_shown, len(puzzle.guesses))
    return cards.notice(clue_line(shown, puzzle.guesses[shown - 1].clue))


def guess_form(puzzle: Puzzle) -> Form:
    variant = puzzle.variant
    label = describe(variant).capitalize()
    return Form(SubmitGuess(puzzle.record.id), "Your guess", label, example(variant))


def confirm_give_up(puzzle: Puzzle) -> Card:
    return cards.confirmation("End this game and show the secret?", GiveUp(puzzle.record.id))


def confirm_replace(puzzle: Puzzle, variant: Variant) -> Card:
    return cards.confirmation(
        f"A game is running here, {guesses(len(puzzle.guesses))} in. End it and start another?",
        ReplaceBulls(puzzle.record.id, variant.mode, variant.length, variant.repeats),
    )


def play_again(variant: Variant) -> Button:
    action = StartBulls(variant.mode, variant.length, variant.repeats)
    return action.button("Play again", ButtonStyle.success)


def solve_instead(secret: str) -> Button:
    return Solve(secret).button("Solve this instead")


def _guess_button(puzzle: Puzzle) -> Button:
    return OpenGuessForm(puzzle.record.id).button("Guess", ButtonStyle.primary)


def _heading(puzzle: Puzzle) -> list[str]:
    secret = f"**`{puzzle.secret.upper()}`**"
    if puzzle.record.ending is Ending.WON:
        winner = mention(puzzle.guesses[-1].user_id)
        return [f"### 🎉 Solved in {guesses(len(puzzle.guesses))}", f"{winner} found {secret}."]
    if puzzle.record.ending:
        return [_TITLE, f"Game over. The secret was {secret}."]
    lines = [_TITLE, f"My secret is {describe(puzzle.variant)}."]
    if len(puzzle.guesses) < 2:
        symbol = puzzle.variant.mode.symbol
        lines.append(f"-# A bull is a right {symbol} in the right place, a cow in the wrong place.")
    if not puzzle.guesses:
        lines.append(f"Start with `/guess {example(puzzle.variant)}`, or the button.")
    return lines


def _rows(puzzle: Puzzle) -> list[str]:
    total = len(puzzle.guesses)
    hidden = max(0, total - _MOST_ROWS)
    lines = [f"-# {guesses(hidden)} before these · `/bulls show` has them all"] if hidden else []
    numbered = enumerate(puzzle.guesses[hidden:], start=hidden + 1)
    for user_id, run in groupby(numbered, key=lambda row: row[1].user_id):
        lines += [clue_line(number, guess.clue, width=len(str(total))) for number, guess in run]
        if puzzle.record.guild_id:
            lines.append(f"-# by {mention(user_id)}")
    return lines


def _every_guess(puzzle: Puzzle) -> Upload:
    lines = (
        f"{number:>4}  {guess.upper()}  {feedback}  {in_words(feedback)}\n"
        for number, (_, (guess, feedback)) in enumerate(puzzle.guesses, start=1)
    )
    return Upload("guesses.txt", "".join(lines).encode())
