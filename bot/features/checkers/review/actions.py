"""The buttons of a review and a replay, none of which changes a game."""

from typing import Literal

from bot.features.checkers.board.taps import BoardTap
from bot.ui.actions import Action


class ReviewCheckers(Action, tag="review"):
    game: int


class Replay(Action, tag="replay"):
    game: int


class StepReview(Action, tag="review-step"):
    game: int
    number: int
    """The move that is showing, or 0 for the overview."""
    to: Literal["overview", "previous", "here", "next", "mistake", "line"]


class TryAgain(BoardTap, tag="retry"):
    game: int
    number: int
