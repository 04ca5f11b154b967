"""The buttons of a lesson."""

from bot.features.checkers.board.taps import BoardTap
from bot.ui.actions import Action


class StartLesson(Action, tag="learn"):
    lesson: int


class TapLesson(BoardTap, tag="tap-lesson"):
    lesson: int
    line: str
    """The moves so far, with spaces between them. A lesson stores nothing."""


class SkipLessons(Action, tag="skip-lessons"):
    pass
