"""What somebody asks to play, before anyone has sat down to it."""

from dataclasses import fields, is_dataclass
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

    def pack(self) -> str:
        """Write the options' values alone, which is short enough for a button's id."""
        values: list[object] = []
        for value in self.model_dump(mode="json").values():
            values += value.values() if isinstance(value, dict) else [value]
        return ",".join(map(str, values))

    @classmethod
    def unpack(cls, packed: str) -> Self:
        values, read = iter(packed.split(",")), dict[str, object]()
        for name, option in cls.model_fields.items():
            if is_dataclass(option.annotation):
                read[name] = {part.name: next(values) for part in fields(option.annotation)}
            elif not option.exclude:
                read[name] = next(values)
        return cls.model_validate(read)


Options = TypeVar("Options", bound=GameOptions)
