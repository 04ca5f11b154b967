"""A message, ready to be sent, and the parts that messages are made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from discord import ButtonStyle, MediaGalleryItem, ui

from bot.views.actions import Action, Cancel

Item: TypeAlias = ui.Item[ui.LayoutView]
Button: TypeAlias = ui.Button[ui.LayoutView]

BLUE, GREEN, GREY, GOLD = 0x54BAFF, 0x2DC770, 0x80848E, 0xFFD833
_BUTTONS_IN_A_ROW = 5


class Upload(NamedTuple):
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Card:
    items: Sequence[Item]
    uploads: Sequence[Upload] = ()


class Form(NamedTuple):
    """A pop-up with one line to fill in."""

    action: Action
    title: str
    label: str
    placeholder: str


def text(*lines: str) -> Item:
    return ui.TextDisplay("\n".join(filter(None, lines)))


def rows(buttons: Sequence[Button]) -> list[Item]:
    return [
        ui.ActionRow(*buttons[start : start + _BUTTONS_IN_A_ROW])
        for start in range(0, len(buttons), _BUTTONS_IN_A_ROW)
    ]


def panel(colour: int, *items: Item) -> Item:
    return ui.Container(*items, accent_colour=colour)


def picture(upload: Upload, alt: str) -> Item:
    """Keep this out of any panel, which would shrink it on a phone."""
    return ui.MediaGallery(MediaGalleryItem(f"attachment://{upload.name}", description=alt))


def download(upload: Upload) -> Item:
    return ui.File(f"attachment://{upload.name}")


def notice(sentence: str, *buttons: Button) -> Card:
    return Card([text(sentence), *rows(buttons)])


def confirmation(question: str, action: Action) -> Card:
    return notice(question, action.button("Confirm", ButtonStyle.danger), Cancel().button("Cancel"))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def mention(user_id: int | None) -> str:
    """Discord draws the name itself, so no name is stored and none can carry markup."""
    return f"<@{user_id}>"
