"""A chart in a few plain colours, drawn straight in its palette. That saves converting it."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from render import png
from render.chart import rounded_mask
from render.geometry import WIDTH, Box, Point
from render.lettering import Align, Text, TextStyle, line_mask
from render.theme import BACKDROP, FAINT, SKY, WHITE, YELLOW, Colour, mix

_INKS = (WHITE, FAINT, SKY, YELLOW)
_SHADES = 12
"""Of each ink, from faint to full, to smooth its edges."""
_COLOURS = (mix(BACKDROP, ink, (shade + 1) / _SHADES) for ink in _INKS for shade in range(_SHADES))
_PALETTE = bytes(BACKDROP) + b"".join(map(bytes, _COLOURS))
_BAR_RADIUS = 8


class PalettedChart:
    """No two inks may touch."""

    def __init__(self, height: int) -> None:
        self._indices = np.zeros((height, WIDTH), np.uint8)

    def write(self, at: Point, text: str, style: TextStyle, align: Align = "left") -> None:
        self._stamp(*Text(at, text, style, align).corner, _inked_line(text, style))

    def draw_bar(self, box: Box, ink: Colour) -> None:
        if width := min(box.width, 2 * _BAR_RADIUS):
            stub = _inked_stub(width, box.height, ink)
            self._stamp(box.left, box.top, stub)
            self._stamp(box.right - width, box.top, stub)
            middle = slice(box.left + _BAR_RADIUS, box.right - _BAR_RADIUS)
            self._indices[box.top : box.bottom, middle] = _full(ink)

    def png(self) -> bytes:
        return png.encode(self._indices, _PALETTE)

    def _stamp(self, left: int, top: int, inked: NDArray[np.uint8]) -> None:
        inked = inked[max(-top, 0) :, max(-left, 0) :]
        under = self._indices[max(top, 0) :, max(left, 0) :][: len(inked), : inked.shape[1]]
        np.maximum(under, inked[: len(under), : under.shape[1]], out=under)


@lru_cache(maxsize=1024)
def _inked_line(text: str, style: TextStyle) -> NDArray[np.uint8]:
    return _inked(line_mask(text, style), style.colour)


@cache
def _inked_stub(width: int, height: int, ink: Colour) -> NDArray[np.uint8]:
    """A bar that is nothing but its two ends."""
    return _inked(rounded_mask(Box(0, 0, width, height), _BAR_RADIUS), ink)


def _inked(mask: Image.Image, ink: Colour) -> NDArray[np.uint8]:
    return _index_by_coverage(ink).take(np.asarray(mask))


@cache
def _index_by_coverage(ink: Colour) -> NDArray[np.uint8]:
    shades = np.rint(np.linspace(0, _SHADES, 256))
    return np.where(shades, _full(ink) - _SHADES + shades, 0).astype(np.uint8)


def _full(ink: Colour) -> int:
    return (_INKS.index(ink) + 1) * _SHADES
