"""The buttons and forms of Bulls and Cows."""

from typing import Literal

from bot.ui.custom_id import Action
from engine.bulls.codes import Mode
from engine.bulls.languages import Language
from engine.bulls.opponent import Skill


class StartBulls(Action, tag="bulls"):
    mode: Mode
    length: int
    repeats: bool
    replacing: int = 0
    """A game to end first."""
    language: Language = Language.ENGLISH


class StartDuel(Action, tag="duel"):
    """In a thread of its own."""

    mode: Mode
    length: int
    skill: Skill
    opponent: int
    open: bool = False
    clock: int = 0
    language: Language = Language.ENGLISH


class OpenGuessForm(Action, tag="guess"):
    game: int
    pegs: str = ""
    """In colours there is a keypad in place of a form, and these are its taps so far."""


class SubmitGuess(Action, tag="guessed"):
    game: int


class OpenSecretForm(Action, tag="secret"):
    game: int
    pegs: str = ""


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
    language: Language | Literal[""]
    """Unless they were asked for, the secret decides."""


class StartRace(Action, tag="racing"):
    mode: Mode
    length: int
    minutes: int
    language: Language
    replacing: int


class InRace(Action, tag="race"):
    game: int
    step: Literal["join", "leave", "start", "guess", "guessed", "again"]
    pegs: str = ""
