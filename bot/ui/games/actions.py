"""What buttons can do in a game of any kind."""

from bot.ui.actions import Action


class Stop(Action, tag="stop"):
    game: int
    resigning: bool
    was_under_way: bool
    """Whether the question said that the game would count."""


class EndForAll(Action, tag="end-for-all"):
    game: int


class Rematch(Action, tag="rematch"):
    game: int


class OpenInThread(Action, tag="thread"):
    opponent: int
    """Their id, or 0 for none."""
    options: str
    """Packed. The first value is the kind of game."""
