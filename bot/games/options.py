"""What somebody asks to play, before anyone has sat down to it."""

from typing import Self, TypeVar

from pydantic import BaseModel


class GameOptions(BaseModel, frozen=True):
    game: str
    """The kind of game."""
    open: bool = False
    """Whether anyone may accept it."""
    clock: int = 0
    """Minutes for a turn, or 0 for the usual."""

    @property
    def seats(self) -> int:
        return 2

    def check(self) -> None:
        """Refuse options that make no game."""

    def for_rematch(self, *, by_first_seat: bool) -> Self:  # noqa: ARG002
        """The options with which one of two people asks the other to play again."""
        return self


Options = TypeVar("Options", bound=GameOptions)
