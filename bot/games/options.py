"""What somebody asks to play, before anyone has sat down to it."""

from typing import Literal, TypeAlias

from pydantic import BaseModel

from engine.bulls.codes import Variant
from engine.bulls.opponent import Skill
from engine.checkers.levels import DEFAULT_LEVEL, Level
from engine.checkers.rules import Corners


class CheckersOptions(BaseModel, frozen=True):
    game: Literal["checkers"] = "checkers"
    level: Level = DEFAULT_LEVEL
    players: int = 2
    corners: Corners = Corners.OPEN
    first: bool = True
    """Whether whoever asked moves first."""
    hints: bool = False
    """Whether hints are allowed between people."""


class DuelOptions(BaseModel, frozen=True):
    game: Literal["duel"] = "duel"
    variant: Variant
    skill: Skill = Skill.MEDIUM


MatchOptions: TypeAlias = CheckersOptions | DuelOptions
