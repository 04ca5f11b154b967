"""Packs the meaning of a button, a menu or a form into its `custom_id`.

Nothing is kept in memory, so every control works after a restart. Only a private message may carry
a secret. Fields can be added or removed freely, since an id with the wrong number of values is
rejected. If a field changes its meaning, change the tag.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeAlias, dataclass_transform

from discord import ButtonStyle, ui
from pydantic import BaseModel, TypeAdapter

from bot.games.options import GameOptions

GameId: TypeAlias = Annotated[int, "game"]
"""A field that names a stored game, or 0 for none. The router checks it before any handler runs."""


@dataclass_transform(field_specifiers=(field,))
@dataclass
class Action:
    """What a control does. A subclass is a dataclass, packed as `tag:value:value`.

    A field that is itself a dataclass or a game's options is packed as its own fields.
    """

    _by_tag: ClassVar[dict[str, type["Action"]]] = {}
    tag: ClassVar[str]

    def __init_subclass__(cls, tag: str = "") -> None:
        """Make the subclass a dataclass. One with no tag is only a base for others."""
        dataclass(cls)
        if tag:
            assert tag not in cls._by_tag
            cls.tag, cls._by_tag[tag] = tag, cls

    @classmethod
    def parse(cls, custom_id: str) -> "Action | None":
        tag, *packed = custom_id.partition("#")[0].split(":")
        values = packed[::-1]
        try:
            action: Action = _unpack(cls._by_tag[tag], values)
        except (LookupError, ValueError):
            return None
        return None if values else action

    @property
    def custom_id(self) -> str:
        return ":".join([self.tag, *(_as_text(value) for _name, value in _flatten(self))])

    @property
    def moves_buttons(self) -> bool:
        """Whether another button may take its place, and be hit by a double tap."""
        return False

    @property
    def is_harmless(self) -> bool:
        """Whether pressing it by accident changes nothing."""
        return False

    @property
    def game_ids(self) -> list[int]:
        values = (getattr(self, field.name) for field in fields(self) if field.type is GameId)
        return list(filter(None, values))

    @property
    def values(self) -> dict[str, Any]:
        """Every field's value by name, including nested fields."""
        return dict(_flatten(self))

    def with_values(self, **changes: object) -> Self:
        """Return a copy with some fields changed, nested or not. Text is converted as in an id."""
        values = [_as_text(changes.get(name, value)) for name, value in _flatten(self)]
        action: Self = _unpack(type(self), values[::-1])
        return action

    def unique_id(self, nonce: int) -> str:
        """Return an id for a form. A client refills a form whose id it has seen before."""
        return f"{self.custom_id}#{nonce}"

    def button(
        self, label: str, style: ButtonStyle = ButtonStyle.secondary, disabled: bool = False
    ) -> ui.Button[ui.LayoutView]:
        return ui.Button(label=label, style=style, disabled=disabled, custom_id=self.custom_id)


class ReviewAction(Action):
    """The base of the actions on a finished game, which its players may use in any channel."""

    game: GameId


class Cancel(Action, tag="cancel"):
    """The answer "no" to any question."""


class AboutNothing(Action, tag="about-nothing"):
    """The topic of a DM in which the bot is waiting for nothing."""


class AboutChannel(Action, tag="about-channel"):
    """The topic of a message that is typed in a server."""

    mentions_bot: bool


class SetUpChannel(Action, tag="set-up-channel"):
    """Makes this the channel of the daily post, and posts today's."""


class OpenSettings(Action, tag="settings"):
    page: str


class ShowHelp(Action, tag="help"):
    topic: str
    """Blank on the menu that picks it."""


def _flatten(value: Any) -> Iterator[tuple[str, object]]:  # noqa: ANN401
    for name in _field_types(value.__class__):
        part = getattr(value, name)
        yield from _flatten(part) if _field_types(part.__class__) else [(name, part)]


def _unpack(kind: Any, values: list[str]) -> Any:  # noqa: ANN401
    """Build a value of this type, popping its parts off the end of the list."""
    if not (is_dataclass(kind) or _field_types(kind)):
        return _validator(kind).validate_python(values.pop())
    if issubclass(kind, GameOptions):  # whose first value names its subclass
        kind = GameOptions.by_game[values[-1]]
    return kind(**{name: _unpack(part, values) for name, part in _field_types(kind).items()})


def _as_text(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


@cache
def _field_types(kind: Any) -> dict[str, Any]:  # noqa: ANN401
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return {name: field.annotation for name, field in kind.model_fields.items()}
    return {field.name: field.type for field in fields(kind)} if is_dataclass(kind) else {}


_validator = cache(TypeAdapter)


class Stop(Action, tag="stop"):
    game: GameId
    resigning: bool
    was_under_way: bool
    """Whether the question said that the game would count."""
    for_everyone: bool = False
    """Whether a player is ending it with no result, instead of leaving."""


class Rematch(Action, tag="rematch"):
    game: GameId


class OpenInThread(Action, tag="thread"):
    opponent: int
    """Their id, or 0 for none."""
    options: GameOptions
