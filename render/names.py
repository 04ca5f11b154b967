"""People's names in pictures, where the font has only Latin and Cyrillic."""

import unicodedata
from functools import lru_cache

from render.lettering import TextStyle, text_width
from render.typeface import Weight, font

_UNDRAWABLE = "•••"
"""Stands for a name that is all in an alphabet which the font lacks."""
_NO_CHARACTER = "\uffff"


def fitted_name(name: str, style: TextStyle, room: float) -> str:
    """A name without its emoji and decorations, and shortened if it is wider than `room`."""
    letters = unicodedata.normalize("NFKC", name)  # which makes fancy letters plain
    name = " ".join("".join(map(_drawable, letters)).split()) or _UNDRAWABLE
    if text_width(name, style) <= room:
        return name
    while name and text_width(f"{name}…", style) > room:
        name = name[:-1]
    return f"{name}…"


@lru_cache(maxsize=1024)
def _drawable(character: str) -> str:
    """The character, or else it without its accents, or else nothing."""
    if character.isspace():
        return " "
    forms = character, unicodedata.normalize("NFD", character)[0]
    return next((form for form in forms if form.isprintable() and _has_glyph(form)), "")


def _has_glyph(character: str) -> bool:
    face = font(16, Weight.MEDIUM)
    return bytes(face.getmask(character)) != bytes(face.getmask(_NO_CHARACTER))
