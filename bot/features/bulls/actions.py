"""The buttons and forms of Bulls and Cows."""

from bot.ui.custom_id import Action
from engine.bulls.codes import Mode


class StartBulls(Action, tag="bulls"):
    mode: Mode
    length: int
    repeats: bool
    replacing: int = 0
    """A game to end first."""


class OpenGuessForm(Action, tag="guess"):
    game: int


class SubmitGuess(Action, tag="guessed"):
    game: int


class OpenSecretForm(Action, tag="secret"):
    game: int


class SubmitSecret(Action, tag="set"):
    game: int


class TakeHint(Action, tag="hint"):
    game: int


class ReviewGuesses(Action, tag="coach"):
    game: int


class PageReview(Action, tag="coached"):
    game: int
    seat: int
    page: int
