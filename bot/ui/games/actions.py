"""What buttons can do in a game of any kind."""

from bot.ui.actions import Action


class Stop(Action, tag="stop"):
    game: int
    resigning: bool


class Rematch(Action, tag="rematch"):
    game: int


class OpenInThread(Action, tag="thread"):
    offer: int
