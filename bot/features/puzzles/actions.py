"""The buttons of puzzles and lessons. `hole` and `choice` are as for a `Tap`."""

from bot.features.checkers.practice_actions import Tap
from bot.features.puzzles.state import Step
from bot.ui.custom_id import Action
from engine.checkers.puzzles import Difficulty


class NewPuzzle(Action, tag="new-puzzle"):
    difficulty: Difficulty


class NextPuzzle(Action, tag="next-puzzle"):
    pass


class InPuzzle(Action, tag="puzzle"):
    number: int
    revision: int
    step: Step
    hole: int = 0
    choice: int = 0


class InLesson(Action, tag="lesson"):
    lesson: int
    line: str
    """The moves so far, with spaces between them. A lesson stores nothing."""
    tap: Tap
    hole: int = 0
    choice: int = 0


class SkipLessons(Action, tag="skip-lessons"):
    pass
