"""The buttons and forms of Bulls and Cows."""

from typing import Literal

from bot.ui.custom_id import Action
from engine.bulls.codes import Mode
from engine.bulls.opponent import Skill


class StartBulls(Action, tag="bulls"):
    mode: Mode
    length: int
    repeats: bool
    replacing: int = 0
    """A game to end first."""


class StartDuel(Action, tag="duel"):
    """In a thread of its own."""

    mode: Mode
    length: int
    skill: Skill
    opponent: int
    open: bool = False
    clock: int = 0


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


class SubmitHosted(Action, tag="hosted"):
    mode: Mode | Literal[""]
    """Unless one was asked for, the secret decides."""


class StartRace(Action, tag="racing"):
    mode: Mode
    length: int
    minutes: int
    replacing: int


class InRace(Action, tag="race"):
    game: int
    step: Literal["join", "leave", "start", "guess", "guessed", "again"]
