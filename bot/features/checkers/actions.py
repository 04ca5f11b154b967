"""The buttons of Chinese checkers."""

from typing import Literal

from bot.ui.custom_id import Action
from engine.checkers.levels import Level
from engine.checkers.ruleset import Corners, Finish, Jumps


class StartCheckers(Action, tag="checkers"):
    level: Level | Literal[""]
    corners: Corners | Literal[""]
    first: bool
    players: int = 2
    hints: bool = False
    opponent: int = 0
    in_thread: bool = False
    open: bool = False
    clock: int = 0
    jumps: Jumps | Literal[""] = ""
    marbles: int | Literal[""] = ""
    finish: Finish | Literal[""] = ""
    """Each is blank for the server's default."""


class PickMarble(Action, tag="marble"):
    game: int
    revision: int
    hole: int
    page: int = 0


class PutBack(Action, tag="back"):
    game: int
    revision: int


class MakeMove(Action, tag="move"):
    game: int
    revision: int
    start: int
    end: int


class OnBoard(Action, tag="board"):
    game: int
    revision: int
    step: Literal["hint", "undo", "resign"]


class PickLevel(Action, tag="level"):
    """For a game that has barely begun, or else for the next one."""

    game: int


class Spacer(Action, tag="spacer"):
    """A button that is never enabled. It holds the others in their places."""

    place: int


class AnswerUndo(Action, tag="undo"):
    game: int
    revision: int
    agreed: str
    """The corners that agree so far, a digit each, the asker's first."""
    accept: bool


class HandToBot(Action, tag="seat"):
    game: int
    corner: int


class ReviewCheckers(Action, tag="review"):
    game: int


class Replay(Action, tag="replay"):
    game: int
