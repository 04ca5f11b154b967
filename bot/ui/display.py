"""How a card is to be displayed, and cards that are drawn only once that is known."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeAlias

from bot.core.reader_choices import BoardStyle
from bot.core.workers import Pool
from bot.ui.cards import Card

P = ParamSpec("P")


@dataclass(frozen=True, slots=True)
class Display:
    may_attach: bool = True
    board: BoardStyle = BoardStyle.PICTURE
    has_shortcuts: bool = True
    tapped_place: int | None = None
    """Where the button stood that has just made a move. The reader's finger may still be there."""

    @property
    def is_text(self) -> bool:
        """Whether a board is drawn with characters."""
        return self.board is BoardStyle.TEXT or not self.may_attach

    @property
    def names_holes(self) -> bool:
        """Whether a hole can be found on the board by its name."""
        return self.board is not BoardStyle.PICTURE or self.is_text


Drawing: TypeAlias = Callable[[Display], Awaitable[Card]]
"""A reply takes one in place of a card, and can draw it again if Discord refuses its pictures."""


def drawn_on(
    pool: Pool, view: Callable[Concatenate[Display, P], Card], *args: P.args, **kwargs: P.kwargs
) -> Drawing:
    """Have a view make its card on one of a pool's threads."""
    return lambda display: pool.run(view, display, *args, **kwargs)
