"""The daily puzzle's buttons and forms."""

from datetime import date
from typing import Literal, TypeAlias

from bot.features.puzzles.state import Step as PuzzleStep
from bot.ui.custom_id import Action
from engine.bulls.codes import Mode
from engine.bulls.languages import Language

Step: TypeAlias = Literal["show", "guess", "guessed", "share", "copy", "quit", "back", "reveal"]


class InDaily(Action, tag="daily"):
    day: date
    mode: Mode
    step: Step
    language: Language = Language.ENGLISH
    pegs: str = ""


class ReviewDaily(Action, tag="daily-review"):
    day: date
    mode: Mode
    language: Language
    page: int
    is_open: bool


class DirectGuess(Action, tag="direct"):
    """Says where a `/guess` that fits an open daily was meant to go."""

    day: date
    mode: Mode
    language: Language
    guess: str
    is_for_daily: bool


class OpenTodays(Action, tag="today"):
    """The person's own puzzle, by their day and language. Its day tells one post from another."""

    day: date
    mode: Mode


class OpenTodaysCheckers(Action, tag="today-checkers"):
    day: date


class InDailyCheckers(Action, tag="daily-checkers"):
    day: date
    revision: int
    step: PuzzleStep
    hole: int = 0
    choice: int = 0


class ShareDailyCheckers(Action, tag="share-checkers"):
    day: date


class StopReminders(Action, tag="unremind"):
    pass
