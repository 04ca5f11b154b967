"""What buttons can do in a game of any kind."""

from bot.ui.actions import Action


class Stop(Action, tag="stop"):
    game: int
    resigning: bool


class EndForAll(Action, tag="end-for-all"):
    game: int


class Rematch(Action, tag="rematch"):
    game: int


class OpenInThread(Action, tag="thread"):
    opponent: int
    """Their id, or 0 for none."""
    options: str
    """Packed. The first value is the kind of game."""
