"""Pictures are stored with a palette, which leaves a third as much to compress."""

from functools import cache
from typing import cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.checkers.board import Corner
from engine.checkers.rules import Corners
from render import png
from render.checkers import sprites
from render.checkers.empty_board import empty_board
from render.checkers.layout import CENTRES, PITCH
from render.pen import stamp
from render.theme import LOOKS, WHITE, YELLOW, Colour

_COLOURS = 255  # an animation needs the last index for transparency
_FLAT_COLOURS = 40


@cache
def board_palette(players: tuple[Corner, ...]) -> Image.Image:
    """Choose colours from a board strewn with everything that these players can show."""
    pieces = [sprites.target("8"), sprites.picked(WHITE), sprites.picked(YELLOW)]
    for player in players:
        pieces += [sprites.marble(player), sprites.marble(player, "B"), sprites.vacated(player)]
        pieces += [sprites.leg((2 * PITCH, 0), LOOKS[player].line_colour, first=True, last=True)]
    sampler = empty_board(players, Corners.OPEN).copy()
    for hole, piece in enumerate(pieces, start=23):
        stamp(sampler, piece, CENTRES[hole])
    return _palette_of(sampler)


def to_palette(picture: Image.Image, palette: Image.Image) -> Image.Image:
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def to_png(picture: Image.Image) -> bytes:
    palette = _palette_of(picture)
    return png.encode(np.asarray(to_palette(picture, palette)), bytes(palette.getpalette() or ()))


def nearest_colours(palette: Image.Image) -> NDArray[np.uint8]:
    """The index of each colour, at 64 levels a channel. `quantize` would redo this every time."""
    cube = np.moveaxis(4 * np.indices((64, 64, 64), np.uint8), 0, -1)
    swatches = Image.fromarray(cube.reshape(512, 512, 3))
    return np.asarray(to_palette(swatches, palette)).reshape(64, 64, 64)


def _palette_of(picture: Image.Image) -> Image.Image:
    # Even coverage suits the gradients, but would shift the large flat areas off their colours.
    by_area = sorted(picture.getcolors(picture.width * picture.height) or (), reverse=True)
    flat = [level for _, colour in by_area[:_FLAT_COLOURS] for level in cast(Colour, colour)]
    shades = picture.quantize(_COLOURS - _FLAT_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette()
    palette = Image.new("P", (1, 1))
    palette.putpalette(flat + (shades or []))
    return palette
