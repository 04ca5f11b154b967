"""What buttons can do in a game of any kind."""

from bot.ui.custom_id import Action


class Cancel(Action, tag="cancel"):
    pass


class Stop(Action, tag="stop"):
    game: int
    resigning: bool


class Rematch(Action, tag="rematch"):
    game: int
