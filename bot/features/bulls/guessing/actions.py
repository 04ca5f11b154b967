"""The buttons and forms that make a guess in a shared game or a duel."""

from bot.ui.actions import Action


class OpenGuessForm(Action, tag="guess"):
    game: int
    pegs: str = ""
    """In colours there is a keypad in place of a form, and these are its taps so far."""


class SubmitGuess(Action, tag="guessed"):
    game: int


class GuessInChannel(Action, tag="in-channel"):
    """Says that a `/guess` which a private game might have taken is for the channel."""

    guess: str
