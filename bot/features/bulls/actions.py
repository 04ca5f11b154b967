"""The buttons that appear on the cards of more than one part of Bulls and Cows."""

from bot.features.bulls.notes_service import NO_NOTES, Notes
from bot.ui.actions import Action, GameId, ReviewAction
from engine.bulls.codes import Mode, Variant
from engine.bulls.languages import Language


class OpenGuessForm(Action, tag="guess"):
    game: GameId
    pegs: str = ""
    """The colours that have been tapped so far on the keypad, which replaces the form for colours.
    """


class GuessInChannel(Action, tag="in-channel"):
    """Confirms that a `/guess` which might be for a private game is meant for the channel."""

    guess: str


class OpenNotes(Action, tag="notes"):
    game: GameId
    before: Notes = NO_NOTES
    """In the form's submission, the notes that it was opened with."""


class MakeGuess(Action, tag="typed-guess"):
    game: GameId
    """0 for whichever game is in the channel, or a new one."""
    guess: str


class AboutGuessing(Action, tag="about-bulls"):
    game: GameId


class TakeHint(Action, tag="hint"):
    game: GameId


class ReviewGuesses(ReviewAction, tag="coach"):
    pass


class PageReview(ReviewAction, tag="coached"):
    seat: int
    page: int


class SolveSecret(Action, tag="solve-secret"):
    secret: str
    mode: Mode
    language: Language


class AskForSecret(Action, tag="solve-form"):
    """Opens the form for a secret to solve, and receives it."""


class Compare(Action, tag="compare"):
    secret: str


class ExplainSolve(Action, tag="how"):
    variant: Variant
    secret: str
    is_open: bool = False
    page: int = 0


class ShareSolve(Action, tag="share-solve"):
    variant: Variant
    secret: str


class PasteClues(Action, tag="clues"):
    clues: str
