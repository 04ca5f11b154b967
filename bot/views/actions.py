"""What each button and form does, packed into its `custom_id`.

Nothing is kept in memory, so every button works after a restart. Old messages keep their buttons
for ever: a tag's fields may gain a last one with a default, and must not otherwise change.
"""

from dataclasses import astuple
from typing import ClassVar

from discord import ButtonStyle, ui
from pydantic import ValidationError
from pydantic.dataclasses import dataclass

from engine.bulls.codes import Mode
from engine.checkers.levels import Level
from engine.checkers.rules import Corners


@dataclass(frozen=True)
class Action:
    _by_tag: ClassVar[dict[str, type["Action"]]] = {}
    _tag: ClassVar[str]

    def __init_subclass__(cls, tag: str) -> None:
        cls._tag = tag
        cls._by_tag[tag] = cls

    @classmethod
    def parse(cls, custom_id: str) -> "Action | None":
        tag, *fields = custom_id.split(":")
        try:
            return cls._by_tag[tag](*fields)
        except (KeyError, ValidationError):
            return None

    @property
    def custom_id(self) -> str:
        return ":".join(map(str, (self._tag, *astuple(self))))

    def button(
        self, label: str, style: ButtonStyle = ButtonStyle.secondary, disabled: bool = False
    ) -> ui.Button[ui.LayoutView]:
        return ui.Button(label=label, style=style, disabled=disabled, custom_id=self.custom_id)


@dataclass(frozen=True)
class Cancel(Action, tag="cancel"):
    pass


@dataclass(frozen=True)
class StartBulls(Action, tag="bulls"):
    mode: Mode
    length: int
    repeats: bool


@dataclass(frozen=True)
class ReplaceBulls(Action, tag="replace"):
    game: int
    mode: Mode
    length: int
    repeats: bool


@dataclass(frozen=True)
class OpenGuessForm(Action, tag="guess"):
    game: int


@dataclass(frozen=True)
class SubmitGuess(Action, tag="guessed"):
    game: int


@dataclass(frozen=True)
class GiveUp(Action, tag="giveup"):
    game: int


@dataclass(frozen=True)
class Solve(Action, tag="solve"):
    secret: str


@dataclass(frozen=True)
class StartCheckers(Action, tag="checkers"):
    level: Level
    corners: Corners
    first: bool


@dataclass(frozen=True)
class PickMarble(Action, tag="marble"):
    game: int
    revision: int
    hole: int
    page: int = 0


@dataclass(frozen=True)
class PutBack(Action, tag="back"):
    game: int
    revision: int


@dataclass(frozen=True)
class MakeMove(Action, tag="move"):
    game: int
    revision: int
    start: int
    end: int


@dataclass(frozen=True)
class StopCheckers(Action, tag="resign"):
    game: int
