"""The solver's buttons and forms."""

from typing import Literal

from bot.ui.custom_id import Action


class Solve(Action, tag="solve"):
    secret: str
    game: int = 0
    """The game in which it was taken for a guess."""


class Compare(Action, tag="compare"):
    secret: str


class CountBulls(Action, tag="count"):
    session: int
    revision: int
    bulls: int


class GiveFeedback(Action, tag="feedback"):
    session: int
    revision: int
    bulls: int
    cows: int


class InSession(Action, tag="riddle"):
    session: int
    revision: int
    step: Literal["recount", "back", "unusual", "mistaken", "tell", "told", "quit"]
