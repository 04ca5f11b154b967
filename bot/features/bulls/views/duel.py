"""A duel. Until it is over, nothing here may depend on a secret except through feedback."""

from discord import ButtonStyle

from bot.features.bulls.duel import Duel
from bot.features.bulls.views.clues import clue_lines, code, code_form, describe
from bot.features.bulls.views.shared import guess_button
from bot.games.rows import Ending, Seat
from bot.ui import cards
from bot.ui import match_text as seats
from bot.ui.actions import OpenSecretForm, ReviewGuesses, SubmitSecret
from bot.ui.cards import Card, Form, Item

_MOST_ROWS = 20


def scoreboard(duel: Duel) -> Card:
    row = duel.row
    heading = cards.text("### ⚔️ Duel", f"Each secret is {describe(duel.settings.variant)}.")
    sides = [cards.text(*_side(duel, seat)) for seat in row.seats]
    colour = {None: cards.BLUE, Ending.WON: cards.GREEN}.get(row.ending, cards.GREY)
    words, *buttons = _result(duel) if row.ending else _prompt(duel)
    return Card([cards.panel(colour, *cards.ruled([heading, *sides, words]), *buttons)])


def secret_form(duel: Duel) -> Form:
    return code_form(SubmitSecret(duel.row.id), "Your secret", duel.settings.variant)


def secret_is_set(secret: str) -> Card:
    return cards.notice(f"Your secret is {code(secret)}. Only you can see this.")


def _side(duel: Duel, seat: Seat) -> list[str]:
    name = seats.name(duel.row, seat)
    if not duel.has_begun:
        is_ready = seat.number in duel.settings.secrets
        return [f"🔒 {name} has set a secret" if is_ready else f"⏳ {name} has no secret yet"]
    title = f"{name}, seeking {code(duel.target(seat))}" if duel.row.ending else name
    return [title, *(clue_lines(duel.clues(seat), _MOST_ROWS) or ["-# No guesses yet"])]


def _prompt(duel: Duel) -> list[Item]:
    row, seat = duel.row, duel.awaited
    assert seat is not None
    if duel.bot_to_move:
        return [cards.text("Bullhop is thinking…")]
    if not duel.has_begun:
        prompt = "Set a secret for the other side to find. Nobody else will see it."
        button = OpenSecretForm(row.id).button("Set my secret", ButtonStyle.primary)
    else:
        is_last = duel.has_solved(row.seats[0])
        urging = "One guess to draw level" if is_last else "Your guess"
        prompt, button = f"**{urging},** {seats.name(row, seat)}.", guess_button(row.id)
    return [cards.text(prompt, seats.deadline(row)), *cards.rows([button])]


def _result(duel: Duel) -> list[Item]:
    row = duel.row
    review = ReviewGuesses(row.id).button("Review", disabled=not row.moves)
    words = cards.text(seats.verdict(row), seats.forfeit(row), *seats.ratings(row))
    return [words, *cards.rows([seats.rematch(row), review])]
