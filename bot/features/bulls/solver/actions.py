"""The buttons that have a secret solved."""

from bot.ui.actions import Action
from engine.bulls.codes import Mode
from engine.bulls.languages import Language


class SolveInstead(Action, tag="solve"):
    """Solves text in a DM that was taken for a guess."""

    secret: str
    game: int
    """The game to take that guess back from, or 0."""
    mode: Mode
    language: Language


class Compare(Action, tag="compare"):
    secret: str
