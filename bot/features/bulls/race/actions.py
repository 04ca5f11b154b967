"""The buttons and the form of a race."""

from bot.ui.actions import Action
from engine.bulls.codes import Mode
from engine.bulls.languages import Language


class ReplaceWithRace(Action, tag="racing"):
    mode: Mode
    length: int
    minutes: int
    language: Language
    replacing: int


class JoinRace(Action, tag="race-join"):
    game: int


class OpenRaceForm(Action, tag="race-guess"):
    game: int
    pegs: str = ""


class SubmitRaceGuess(Action, tag="race-guessed"):
    game: int


class NextRound(Action, tag="race-again"):
    game: int
    replacing: int = 0
    """The shared game that is to end to make room, once that has been confirmed."""
