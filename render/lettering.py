"""Lines of text, and making them fit."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from PIL import Image, ImageDraw

from render.geometry import Point
from render.theme import FAINT, WHITE, Colour
from render.typeface import CAPITAL_HEIGHT, Weight, font

Align: TypeAlias = Literal["left", "centre", "right"]

_SHARE_BEFORE_ANCHOR: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}
_OVERHANG = 4
"""How far an accent or a tail may reach beyond its line."""


class TextStyle(NamedTuple):
    size: int
    colour: Colour
    weight: Weight = Weight.MEDIUM

    def in_colour(self, colour: Colour) -> "TextStyle":
        return self._replace(colour=colour)

    def fitting(self, room: float, text: str) -> "TextStyle":
        """Shrink a style, if need be, until the text is no wider than `room`."""
        style = self
        while style.size > 1 and text_width(text, style) > room:
            style = style._replace(size=style.size - 1)
        return style


TITLE = TextStyle(40, WHITE, Weight.BOLD)
VALUE = TextStyle(29, WHITE)
LABEL = TextStyle(27, FAINT)


def write(
    picture: Image.Image,
    at: Point,
    text: str,
    style: TextStyle,
    align: Align = "left",
    *,
    room: float | None = None,
) -> None:
    """Write a line with its capitals centred on `at`'s height, and no wider than `room`."""
    style = style if room is None else style.fitting(room, text)
    x, y = at
    left = x - _SHARE_BEFORE_ANCHOR[align] * text_width(text, style)
    baseline = y + CAPITAL_HEIGHT * style.size / 2
    corner = round(left) - _OVERHANG, round(baseline) - style.size - _OVERHANG
    picture.paste(style.colour, corner, line_mask(text, style))


@lru_cache(maxsize=2048)
def text_width(text: str, style: TextStyle) -> float:
    return font(style.size, style.weight).getlength(text)


@lru_cache(maxsize=512)
def line_mask(text: str, style: TextStyle) -> Image.Image:
    width, height = round(text_width(text, style)), 5 * style.size // 4
    mask = Image.new("L", (width + 2 * _OVERHANG, height + 2 * _OVERHANG))
    face = font(style.size, style.weight)
    ImageDraw.Draw(mask).text((_OVERHANG, _OVERHANG + style.size), text, 255, face, anchor="ls")
    return mask
