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
    indices, at = ground.copy(), 0
    for sprite_x, sprite_y, left, top, right, bottom in boxes:
        for y in range(sprite_y + top, sprite_y + bottom):
            for x in range(sprite_x + left, sprite_x + right):
                alpha = np.int64(pixels[at, 3])
                if alpha > 0 and 0 <= y < ground.shape[0] and 0 <= x < ground.shape[1]:
                    under, rest = indices[y, x], 255 - alpha
                    red = (alpha * pixels[at, 0] + rest * colours[under, 0]) // 255
                    green = (alpha * pixels[at, 1] + rest * colours[under, 1]) // 255
                    blue = (alpha * pixels[at, 2] + rest * colours[under, 2]) // 255
                    indices[y, x] = nearest[red // 4, green // 4, blue // 4]
                at += 1
    return indices
