"""People's names in pictures, where the font has only Latin and Cyrillic."""

import unicodedata
from functools import lru_cache

from PIL import Image

from render.geometry import Point
from render.lettering import Align, TextStyle, text_width, write
from render.typeface import Weight, font

_NO_SUCH_CHARACTER = "\uffff"
_SMALLEST_SHARE = 0.75


def write_name(
    picture: Image.Image, at: Point, name: str, style: TextStyle, align: Align, *, room: float
) -> None:
    """Write as much of a name as the font has and as fits, shrinking it only a little."""
    drawable = "".join(filter(_is_drawable, unicodedata.normalize("NFKC", name)))
    text = " ".join(drawable.split()) or "…"
    while text_width(text, style) * _SMALLEST_SHARE > room:
        text = f"{text[:-2]}…"
    write(picture, at, text, style, align, room=room)


@lru_cache(maxsize=1024)
def _is_drawable(character: str) -> bool:
    face = font(16, Weight.MEDIUM)
    return bytes(face.getmask(character)) != bytes(face.getmask(_NO_SUCH_CHARACTER))
