"""How the meaning of a button, a menu or a form is packed into its `custom_id`.

Nothing is kept in memory, so each works after a restart. Old messages keep their buttons for
ever: a tag's fields may gain a last one with a default, and must not otherwise change. Only a
private message may carry a secret.
"""

from dataclasses import dataclass, fields
from functools import cache
from typing import ClassVar, dataclass_transform

from discord import ButtonStyle, ui
from pydantic import TypeAdapter, ValidationError


@dataclass_transform()
@dataclass
class Action:
    """Each subclass is a dataclass, written as its tag and its fields with colons between."""

    _by_tag: ClassVar[dict[str, type["Action"]]] = {}
    _tag: ClassVar[str]

    def __init_subclass__(cls, tag: str) -> None:
        assert tag not in cls._by_tag
        cls._tag = tag
        cls._by_tag[tag] = dataclass(cls)

    @classmethod
    def parse(cls, custom_id: str) -> "Action | None":
        tag, *values = custom_id.partition("#")[0].split(":")
        try:
            names = (field.name for field in fields(cls._by_tag[tag]))
            return _reader(tag).validate_python(dict(zip(names, values, strict=False)))
        except (KeyError, ValidationError):
            return None

    @property
    def custom_id(self) -> str:
        return ":".join(map(str, (self._tag, *vars(self).values())))

    def unique_id(self, nonce: int) -> str:
        """For a form. Under an id that it has seen, a client fills in what was typed last time."""
        return f"{self.custom_id}#{nonce}"

    def button(
        self, label: str, style: ButtonStyle = ButtonStyle.secondary, disabled: bool = False
    ) -> ui.Button[ui.LayoutView]:
        return ui.Button(label=label, style=style, disabled=disabled, custom_id=self.custom_id)


@cache
def _reader(tag: str) -> TypeAdapter[Action]:
    return TypeAdapter(Action._by_tag[tag])
