"""The button and the form that set a duel's secret."""

from bot.ui.actions import Action


class OpenSecretForm(Action, tag="secret"):
    game: int
    pegs: str = ""


class SubmitSecret(Action, tag="set"):
    game: int


class SetSecret(Action, tag="typed-secret"):
    """Sets a secret that was typed in a DM."""

    game: int
    secret: str
