"""The buttons for getting better at checkers, none of which changes a game."""

from typing import Literal, TypeAlias

from bot.ui.custom_id import Action

Tap: TypeAlias = Literal["look", "pick", "move"]
"""An action with a `Tap` ends in two numbers: a marble's hole, and then for `pick` a page of the
holes that it can reach, or for `move` one of them."""


class StepReview(Action, tag="review-step"):
    game: int
    number: int
    """The move that is showing, or 0 for the overview."""
    to: Literal["overview", "previous", "here", "next", "mistake"]


class TryAgain(Action, tag="try-again"):
    game: int
    number: int
    tap: Tap = "look"
    hole: int = 0
    choice: int = 0


class StartLesson(Action, tag="learn"):
    lesson: int = 1
