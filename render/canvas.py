"""Lays sprites over a picture that is already in its palette, so only they need converting.

Pillow hands the GIL over and back for every sprite. Here it is released once, for them all.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numba import njit
from numpy.typing import NDArray
from PIL import Image

from render import png
from render.geometry import Box
from render.palette import nearest_colours, to_palette
from render.pen import Piece, top_left

Bytes: TypeAlias = NDArray[np.uint8]


class _Cropped(NamedTuple):
    """The part of a sprite that is not clear."""

    sprite: Image.Image
    """Kept, so that no other can take its id."""
    box: Box
    pixels: bytes


_cropped_sprites: dict[int, _Cropped] = {}


class Canvas(NamedTuple):
    indices: Bytes
    colours: Bytes
    """By index: red, green and blue."""
    nearest: Bytes

    @classmethod
    def of(cls, picture: Image.Image, palette: Image.Image) -> Self:
        colours = np.array(palette.getpalette(), np.uint8).reshape(-1, 3)
        return cls(np.asarray(to_palette(picture, palette)), colours, nearest_colours(palette))

    def png_with(self, pieces: Sequence[Piece]) -> bytes:
        """The sprites are remembered for good, so they must be from cached functions."""
        cropped = [_cropped(sprite) for sprite, _ in pieces]
        pixels = np.frombuffer(b"".join(each.pixels for each in cropped), np.uint8).reshape(-1, 4)
        boxes = np.array(
            [(*top_left(*piece), *each.box) for piece, each in zip(pieces, cropped, strict=True)]
        )
        return png.encode(_blend(*self, pixels, boxes), self.colours.tobytes())


def _cropped(sprite: Image.Image) -> _Cropped:
    if id(sprite) not in _cropped_sprites:
        box = Box(*sprite.getbbox() or (0, 0, 0, 0))
        _cropped_sprites[id(sprite)] = _Cropped(sprite, box, sprite.crop(box).tobytes())
    return _cropped_sprites[id(sprite)]


@njit(nogil=True, cache=True)
def _blend(
    ground: Bytes, colours: Bytes, nearest: Bytes, pixels: Bytes, boxes: NDArray[np.int64]
) -> Bytes:
    indices, start = ground.copy(), 0
    height, width = ground.shape
    for sprite_x, sprite_y, left, top, right, bottom in boxes:
        first, last = max(sprite_x + left, 0), min(max(sprite_x + right, 0), width)
        for y in range(max(sprite_y + top, 0), min(sprite_y + bottom, height)):
            row = indices[y, first:last]
            skipped = (y - sprite_y - top) * (right - left) + first - sprite_x - left
            source = pixels[start + skipped :]
            for x in range(len(row)):
                red, green, blue, alpha = source[x, 0], source[x, 1], source[x, 2], source[x, 3]
                if alpha == 255:
                    row[x] = nearest[red >> 2, green >> 2, blue >> 2]
                elif alpha:
                    under = row[x]
                    row[x] = nearest[
                        _level(red, colours[under, 0], alpha),
                        _level(green, colours[under, 1], alpha),
                        _level(blue, colours[under, 2], alpha),
                    ]
        start += (right - left) * (bottom - top)
    return indices


@njit(inline="always")
def _level(over: int, under: int, alpha: int) -> int:
    """Mix one channel, and give it in the 64 levels of `nearest_colours`."""
    return (alpha * over + (255 - alpha) * under) // (255 * 4)
