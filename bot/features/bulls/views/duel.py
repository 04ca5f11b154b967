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
    record = duel.record
    heading = cards.text("### ⚔️ Duel", f"Each secret is {describe(duel.settings.variant)}.")
    sides = [cards.text(*_side(duel, seat)) for seat in record.seats]
    colour = {None: cards.BLUE, Ending.WON: cards.GREEN}.get(record.ending, cards.GREY)
    words, *buttons = _result(duel) if record.ending else _prompt(duel)
    return Card([cards.panel(colour, *cards.ruled([heading, *sides, words]), *buttons)])


def secret_form(duel: Duel) -> Form:
    return code_form(SubmitSecret(duel.record.id), "Your secret", duel.settings.variant)


def secret_is_set(secret: str) -> Card:
    return cards.notice(f"Your secret is {code(secret)}. Only you can see this.")


def _side(duel: Duel, seat: Seat) -> list[str]:
    name = seats.name(duel.record, seat)
    if not duel.has_begun:
        is_ready = seat.number in duel.settings.secrets
        return [f"🔒 {name} has set a secret" if is_ready else f"⏳ {name} has no secret yet"]
    title = f"{name}, seeking {code(duel.target(seat))}" if duel.record.ending else name
    return [title, *(clue_lines(duel.clues(seat), _MOST_ROWS) or ["-# No guesses yet"])]


def _prompt(duel: Duel) -> list[Item]:
    record, seat = duel.record, duel.awaited
    assert seat is not None
    if duel.bot_to_move:
        return [cards.text("Bullhop is thinking…")]
    if not duel.has_begun:
        prompt = "Set a secret for the other side to find. Nobody else will see it."
        button = OpenSecretForm(record.id).button("Set my secret", ButtonStyle.primary)
    else:
        is_last = duel.has_solved(record.seats[0])
        urging = "One guess to draw level" if is_last else "Your guess"
        prompt, button = f"**{urging},** {seats.name(record, seat)}.", guess_button(record.id)
    return [cards.text(prompt, seats.deadline(record)), *cards.rows([button])]


def _result(duel: Duel) -> list[Item]:
    record = duel.record
    review = ReviewGuesses(record.id).button("Review", disabled=not record.moves)
    words = cards.text(seats.verdict(record), seats.forfeit(record), *seats.ratings(record))
    return [words, *cards.rows([seats.rematch(record), review])]
