"""The button and the form that set a duel's secret."""

from bot.ui.actions import Action


class OpenSecretForm(Action, tag="secret"):
    game: int
    pegs: str = ""


class SubmitSecret(Action, tag="set"):
    game: int
