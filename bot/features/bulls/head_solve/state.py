"""Where a head solve stands."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from pydantic import BaseModel

from engine.bulls.codes import Clue, Variant


class Stage(StrEnum):
    ASKING = auto()
    DOUBTING = auto()
    """No dictionary word fits: is the secret unusual, or was an answer wrong?"""
    LOST = auto()
    """Nothing fits, so the bot asks for the secret."""
    MENDING = auto()
    """The wrong answers have been found, and the bot offers to correct them."""
    SOLVED = auto()


class Deductions(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    clues: tuple[Clue, ...] = ()
    unusual: bool = False
    """Whether the person has said that the secret is no dictionary word."""
    stage: Stage = Stage.ASKING
    guess: str = ""
    candidates: int = 0
    mended: tuple[Clue, ...] = ()
    """The clues as they should have been, once the secret has been told."""


@dataclass(frozen=True, slots=True)
class HeadSolve:
    id: int
    revision: int
    known: Deductions
    ends_at: datetime
    """When it will be over, if it is left alone."""
