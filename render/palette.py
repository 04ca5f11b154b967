"""Pictures are stored with a palette, which leaves a third as much to compress."""

from typing import cast

from PIL import Image

from render import png
from render.theme import BACKDROP, Colour, mix

_COLOURS = 255  # an animation needs the last index for transparency
_FLAT_COLOURS = 40
_SHADES = 12


def to_palette(picture: Image.Image, palette: Image.Image) -> Image.Image:
    return picture.quantize(palette=palette, dither=Image.Dither.NONE)


def to_png(picture: Image.Image, palette: Image.Image | None = None) -> bytes:
    """Encode a picture. Pass a palette for one that is drawn often, since choosing is slow."""
    if palette is None:
        half = picture.width // 2, picture.height // 2  # which is a good enough sample
        palette = palette_of(picture.resize(half, Image.Resampling.NEAREST))
    return png.encode(png.scanlines(to_palette(picture, palette)), palette)


def palette_of(picture: Image.Image) -> Image.Image:
    # Even coverage suits the gradients, but would shift the large flat areas off their colours.
    by_area = sorted(picture.getcolors(picture.width * picture.height) or (), reverse=True)
    flat = [level for _, colour in by_area[:_FLAT_COLOURS] for level in cast(Colour, colour)]
    shades = picture.quantize(_COLOURS - _FLAT_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette()
    return _palette_with(flat + (shades or []))


def flat_palette(*inks: Colour) -> Image.Image:
    """Return a palette for flat colours on the backdrop, with their anti-aliasing shades."""
    shades = (mix(BACKDROP, ink, step / _SHADES) for ink in inks for step in range(1, _SHADES + 1))
    return _palette_with([level for colour in (BACKDROP, *shades) for level in colour])


def _palette_with(levels: list[int]) -> Image.Image:
    palette = Image.new("P", (1, 1))
    palette.putpalette(levels)
    return palette
