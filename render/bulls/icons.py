"""Signs that the font has no glyphs for."""

from functools import cache

from PIL import Image

from render.geometry import regular
from render.pen import Pen
from render.theme import CORAL, FAINT, INK, WHITE, YELLOW
from render.typeface import Weight

_SIDE = 40
_MIDDLE = (0, 0)


@cache
def bull() -> Image.Image:
    pen = Pen.centred(_SIDE)
    pen.disc(_MIDDLE, 10, YELLOW)
    return pen.finish()


@cache
def cow() -> Image.Image:
    pen = Pen.centred(_SIDE)
    pen.ring(_MIDDLE, 10, 3.5, WHITE)
    return pen.finish()


@cache
def arrow() -> Image.Image:
    pen = Pen.centred(_SIDE)
    pen.line([(-9, 0), (9, 0)], 3, FAINT)
    pen.line([(2, -7), (9, 0), (2, 7)], 3, FAINT)
    return pen.finish()


@cache
def warning() -> Image.Image:
    pen = Pen.centred(_SIDE)
    pen.polygon([(x, y + 4) for x, y in regular(3, 17)], CORAL, grow=3)
    pen.text((0, 2), "!", 24, INK, Weight.BOLD)
    return pen.finish()
