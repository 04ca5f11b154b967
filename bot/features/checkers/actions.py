"""The buttons of checkers games, lessons, puzzles and reviews."""

from dataclasses import field
from typing import Literal

from bot.features.checkers.puzzle_service import PuzzleAttempt
from bot.features.checkers.state import Pick
from bot.ui.actions import Action, GameId, ReviewAction
from engine.checkers.board import Hole
from engine.checkers.puzzles import Difficulty
from engine.checkers.rules import Move


class BoardTap(Action):
    """The base of each board's action. A subclass adds the fields that identify its board."""

    tap: Literal["look", "pick", "more", "move"] = field(default="look", kw_only=True)
    hole: Hole = field(default=0, kw_only=True)
    choice: int = field(default=0, kw_only=True)
    """For `more`, a page of the holes that the marble can reach. For a move, one of those holes."""

    @property
    def moves_buttons(self) -> bool:
        return self.pick is None

    @property
    def is_harmless(self) -> bool:
        return self.pick is not None

    @property
    def pick(self) -> Pick | None:
        return Pick(self.hole, self.choice) if self.tap in ("pick", "more") else None

    @property
    def move(self) -> Move | None:
        return Move(self.hole, self.choice) if self.tap == "move" else None


class AboutButtons(Action, tag="about-buttons"):
    """The topic of a DM that shows a practice board, which accepts no typed moves."""


class PlayCheckers(Action, tag="play-checkers"):
    """Starts a game against the bot, by the server's defaults."""


class TapGame(BoardTap, tag="tap"):
    game: GameId
    revision: int


class TypeMove(Action, tag="type-move"):
    """A move that was typed by the names of its holes."""

    game: GameId
    path: str


class FinishRace(Action, tag="finish"):
    game: GameId
    revision: int
    is_sure: bool = False


class AskHint(Action, tag="ask-hint"):
    game: GameId
    is_sure: bool = False


class AskResign(Action, tag="ask-resign"):
    game: GameId


class AskUndo(Action, tag="ask-undo"):
    game: GameId
    revision: int
    is_sure: bool = False


class PickLevel(Action, tag="level"):
    """Sets the level of a game before its first move, or starts the next after a finished one."""

    game: GameId


class AnswerUndo(Action, tag="undo"):
    game: GameId
    revision: int

    accept: bool


class HandToBot(Action, tag="seat"):
    game: GameId
    corner: int


class AboutCheckers(Action, tag="about-checkers"):
    game: GameId
    picked: int
    """The hole of the marble that has been picked, or -1."""


class StartLesson(Action, tag="learn"):
    lesson: int


class TapLesson(BoardTap, tag="tap-lesson"):
    lesson: int
    line: str
    """The moves so far, with spaces between them. A lesson stores nothing."""


class SkipLessons(Action, tag="skip-lessons"):
    pass


class PuzzleTap(BoardTap):
    """The base of the actions for practice puzzles and the daily puzzle."""

    revision: int = field(kw_only=True)
    help: Literal["", "retry", "hint", "ask", "show"] = field(default="", kw_only=True)
    """Set on the buttons under the board. `ask` is the question that comes before `show`."""

    @property
    def moves_buttons(self) -> bool:
        return super().moves_buttons and not self.help

    def apply(self, solving: PuzzleAttempt) -> PuzzleAttempt:
        """Apply this button to an attempt. A button from an older revision changes nothing."""
        if self.revision != solving.progress.revision or solving.is_over:
            return solving
        match self.help:
            case "retry":
                return solving.started_over()
            case "hint":
                return solving.with_hint()
            case "show":
                return solving.with_solution()
        return solving.after(self.move) if self.move else solving

    def pick_in(self, solving: PuzzleAttempt) -> Pick | None:
        return self.pick if self.revision == solving.progress.revision else None


class TapPuzzle(PuzzleTap, tag="tap-puzzle"):
    number: int


class NewPuzzle(Action, tag="new-puzzle"):
    difficulty: Difficulty | Literal[""] = ""
    """Blank for the same as the last one."""


class StepSolution(Action, tag="step-solution"):
    number: int
    """The puzzle's number. Only a card that has revealed its solution has this button."""
    move: int
    is_open: bool = True


class ReviewCheckers(ReviewAction, tag="review"):
    pass


class Replay(ReviewAction, tag="replay"):
    pass


class StepReview(ReviewAction, tag="review-step"):
    number: int
    """The move that is showing, or 0 for the overview."""
    to: Literal["previous", "here", "next", "mistake"]


class StepBetterLine(ReviewAction, tag="review-line"):
    number: int
    ply: int
    """The move of the better line to show, from 1."""


class PlayFromHere(ReviewAction, tag="play-from"):
    number: int


class TryAgain(BoardTap, ReviewAction, tag="retry"):
    number: int
