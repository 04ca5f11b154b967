"""The button under an answer to talk."""

from bot.ui.actions import Action


class AsWord(Action, tag="word"):
    """Takes text that was answered as a greeting or a command to be a word after all."""

    text: str
