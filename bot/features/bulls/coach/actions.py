"""The buttons of hints and reviews."""

from bot.ui.actions import Action


class TakeHint(Action, tag="hint"):
    game: int


class ReviewGuesses(Action, tag="coach"):
    game: int


class PageReview(Action, tag="coached"):
    game: int
    seat: int
    page: int
