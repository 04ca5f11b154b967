"""The buttons under an answer to plain text."""

from bot.ui.custom_id import Action


class AsWord(Action, tag="word"):
    """Text from a DM that was answered as a greeting or a command."""

    text: str
