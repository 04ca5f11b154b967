"""Reading the card on which the bot guesses a secret that is kept in the head."""

import re

from bot.features.bulls.head_solve import InHeadSolve, TellSecret
from harness.messages import plain
from tests.cards import actions_on


def guess_in(card):
    found = re.search(r"Is it (\w+)\?", plain(card))
    return found and found[1].lower()


def secret_found(card):
    """Return the last guess, if it was right and the card says so."""
    *_, (guess, bulls) = re.findall(r"(\w+) \+(\d) -\d", plain(card))
    return guess.lower() if "Got it" in plain(card) and int(bulls) == len(guess) else None


def asks_for_cows(card):
    return "recount" in _steps(card)


def asks_if_unusual(card):
    return "unusual" in _steps(card)


def asks_for_the_secret(card):
    return bool(actions_on(card, TellSecret))


def _steps(card):
    return [action.step for action in actions_on(card, InHeadSolve)]
