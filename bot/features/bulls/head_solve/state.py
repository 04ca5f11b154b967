"""Where a head solve stands."""

from dataclasses import dataclass
from enum import StrEnum, auto

from pydantic import BaseModel

from engine.bulls.codes import Clue, Variant


class Stage(StrEnum):
    ASKING = auto()
    DOUBTING = auto()
    """No dictionary word fits: is the secret unusual, or was an answer wrong?"""
    LOST = auto()
    """Nothing fits, so the bot asks for the secret."""
    SOLVED = auto()


class Deductions(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    clues: tuple[Clue, ...] = ()
    unusual: bool = False
    """Whether the person has said that the secret is no dictionary word."""
    stage: Stage = Stage.ASKING
    guess: str = ""
    candidates: int = 0


@dataclass(frozen=True, slots=True)
class HeadSolve:
    id: int
    revision: int
    known: Deductions
