"""Everything that a button, a menu or a form can do.

Nothing is kept in memory, so each works after a restart. Old messages keep their buttons for
ever: a tag's fields may gain a last one with a default, and must not otherwise change. Only a
private message may carry a secret.
"""

from datetime import date
from typing import Literal

from bot.features.stats.service import Ranking
from bot.ui.custom_id import Action
from engine.bulls.codes import Mode
from engine.checkers.levels import Level
from engine.checkers.rules import Corners

# Any game


class Cancel(Action, tag="cancel"):
    pass


class Stop(Action, tag="stop"):
    game: int
    resigning: bool


class Rematch(Action, tag="rematch"):
    game: int


class AnswerInvitation(Action, tag="invitation"):
    game: int
    accept: bool


class InLobby(Action, tag="lobby"):
    game: int
    step: Literal["join", "leave", "start"]


# Bulls and Cows


class StartBulls(Action, tag="bulls"):
    mode: Mode
    length: int
    repeats: bool
    replacing: int = 0
    """A game to end first."""


class OpenGuessForm(Action, tag="guess"):
    game: int


class SubmitGuess(Action, tag="guessed"):
    game: int


class OpenSecretForm(Action, tag="secret"):
    game: int


class SubmitSecret(Action, tag="set"):
    game: int


class TakeHint(Action, tag="hint"):
    game: int


class ReviewGuesses(Action, tag="coach"):
    game: int


class PageReview(Action, tag="coached"):
    game: int
    seat: int
    page: int


# The solver


class Solve(Action, tag="solve"):
    secret: str
    game: int = 0
    """The game in which it was taken for a guess."""


class AsWord(Action, tag="word"):
    """Text from a DM that was answered as a greeting or a command."""

    text: str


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


# The daily puzzle


class InDaily(Action, tag="daily"):
    day: date
    mode: Mode
    step: Literal["show", "guess", "guessed", "share", "copy"]


class DirectGuess(Action, tag="direct"):
    """Says where a `/guess` that fits an open daily was meant to go."""

    day: date
    guess: str
    is_for_daily: bool


# Checkers


class StartCheckers(Action, tag="checkers"):
    level: Level
    corners: Corners
    first: bool
    players: int = 2
    hints: bool = False
    opponent: int = 0
    in_thread: bool = False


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


# People and servers


class PageLeaderboard(Action, tag="leaders"):
    ranking: Ranking
    page: int


class ChangeSetting(Action, tag="rule"):
    name: Literal["channels", "mode", "level", "turn_minutes"]


class Forget(Action, tag="forget"):
    pass
