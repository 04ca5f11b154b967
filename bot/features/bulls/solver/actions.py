"""The buttons that have a secret solved."""

from bot.ui.actions import Action
from engine.bulls.codes import Mode
from engine.bulls.languages import Language


class SolveSecret(Action, tag="solve-secret"):
    secret: str
    mode: Mode
    language: Language


class AskForSecret(Action, tag="solve-form"):
    is_filled_in: bool = False


class Compare(Action, tag="compare"):
    secret: str
