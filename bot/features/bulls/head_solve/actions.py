"""The buttons and the form of a head solve."""

from typing import Literal

from bot.ui.actions import Action


class CountBulls(Action, tag="count"):
    solve: int
    revision: int
    bulls: int


class GiveFeedback(Action, tag="feedback"):
    solve: int
    revision: int
    bulls: int
    cows: int


class InHeadSolve(Action, tag="head"):
    solve: int
    revision: int
    step: Literal["recount", "back", "unusual", "mistaken", "tell", "told", "quit"]
