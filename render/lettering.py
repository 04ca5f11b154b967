"""Text at the cost of a paste: each glyph is drawn once."""

from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from PIL import Image

from render.checkers.layout import Point
from render.pen import Pen, font
from render.theme import FAINT, WHITE, Colour

Align: TypeAlias = Literal["left", "centre", "right"]

_SHARE_BEFORE_ANCHOR: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}


class Style(NamedTuple):
    size: int
    colour: Colour
    weight: float = 0.4

    def in_colour(self, colour: Colour) -> "Style":
        return self._replace(colour=colour)


TITLE = Style(42, WHITE, weight=0.9)
VALUE = Style(30, WHITE, weight=0.6)
LABEL = Style(28, FAINT)


def write(picture: Image.Image, at: Point, text: str, style: Style, align: Align = "left") -> None:
    picture.paste(style.colour, line_corner(at, text, style, align), line_mask(text, style))


def line_corner(at: Point, text: str, style: Style, align: Align) -> tuple[int, int]:
    """Where the text's mask goes, for its capitals to be centred on `at`'s height."""
    x, y = at
    x -= _SHARE_BEFORE_ANCHOR[align] * text_width(text, style)
    return round(x) - style.size, round(y - _cell(style.size)[1] / 2)


def text_width(text: str, style: Style) -> float:
    return sum(_glyph(character, style.size, style.weight)[1] for character in text)


def line_mask(text: str, style: Style) -> Image.Image:
    """A mask of the text, with a margin of the style's size at each side."""
    _, height = _cell(style.size)
    line = Image.new("L", (round(text_width(text, style)) + 2 * style.size, height))
    x: float = style.size
    for character in text:
        glyph, advance = _glyph(character, style.size, style.weight)
        line.paste(255, (round(x + (advance - glyph.width) / 2), 0), glyph)
        x += advance
    return line


def _cell(size: int) -> tuple[int, int]:
    return size + 8, 3 * size // 2


@cache
def _glyph(character: str, size: int, weight: float) -> tuple[Image.Image, float]:
    """A mask with the character in its middle, and the room that the character takes in a line."""
    width, height = _cell(size)
    pen = Pen((width, height))
    pen.text((width / 2, height / 2), character, size, WHITE, weight)
    # A small font's lengths are rounded to whole pixels, which would space the letters unevenly.
    advance = font(8 * size).getlength(character) / 8 + weight
    return pen.finish().getchannel("A"), advance
