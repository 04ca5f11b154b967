"""Pictures are stored with a palette, which leaves a third as much to compress."""

from functools import cache
from io import BytesIO
from typing import cast

from PIL import Image

from engine.checkers.board import Corner
from engine.checkers.rules import Corners
from render import sprites
from render.layout import CENTRES, PITCH
from render.pen import stamp
from render.plate import empty_board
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
    return palette_of(sampler)


def palette_of(picture: Image.Image) -> Image.Image:
    # Even coverage suits the gradients, but would shift the large flat areas off their colours.
    by_area = sorted(picture.getcolors(picture.width * picture.height) or (), reverse=True)
    flat = [level for _, colour in by_area[:_FLAT_COLOURS] for level in cast(Colour, colour)]
    shades = picture.quantize(_COLOURS - _FLAT_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette()
    palette = Image.new("P", (1, 1))
    palette.putpalette(flat + (shades or []))
    return palette


def to_palette(picture: Image.Image, palette: Image.Image) -> Image.Image:
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def to_png(picture: Image.Image, palette: Image.Image | None = None) -> bytes:
    """Given no palette, choose one in a way that is quick, but suits only flat colours."""
    if palette is None:
        indexed = picture.quantize(method=Image.Quantize.FASTOCTREE)
    else:
        indexed = to_palette(picture, palette)
    file = BytesIO()
    indexed.save(file, "PNG", compress_level=2)
    return file.getvalue()
