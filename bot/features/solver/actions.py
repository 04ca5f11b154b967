"""The solver's buttons and forms."""

from typing import Literal

from bot.ui.custom_id import Action
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language


class Solve(Action, tag="solve"):
    secret: str
    game: int = 0
    """The game in which it was taken for a guess."""
    mode: Mode | Literal[""] = ""
    language: Language = Language.ENGLISH

    @property
    def variant(self) -> Variant:
        mode = self.mode or Mode.of(self.secret)
        return Variant(mode, len(self.secret), language=self.language)


class Compare(Action, tag="compare"):
    secret: str


class CountBulls(Action, tag="count"):
    session: int
    revision: int
    bulls: int


class GiveFeedback(Action, tag="feedback"):
    session: int
    revision: int
    bulls: int
    cows: int


class InSession(Action, tag="riddle"):
    session: int
    revision: int
    step: Literal["recount", "back", "unusual", "mistaken", "tell", "told", "quit"]
