"""Ways to look at what was drawn."""

from io import BytesIO

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from render.lettering import text_width, write


def pixels(png):
    """Decode a picture, which must be of the size that every picture has to be."""
    picture = Image.open(BytesIO(png), formats=["PNG"])
    assert picture.width == 816
    assert len(png) <= 150_000
    return np.asarray(picture.convert("RGB"), np.int16)


def where(picture, colour, tolerance=12):
    return (np.abs(picture - np.array(colour, np.int16)) <= tolerance).all(axis=-1)


def runs(line):
    """The start and the length of each stretch of `True`."""
    edges = np.flatnonzero(np.diff(line, prepend=False, append=False))
    return [(int(start), int(end - start)) for start, end in edges.reshape(-1, 2)]


def shows(picture, sprite):
    """Whether the middle of a sprite appears anywhere in a picture."""
    x, y = sprite.width // 2, sprite.height // 2
    face = np.asarray(sprite.convert("RGB"), np.int16)[y - 14 : y + 14 : 4, x - 14 : x + 14 : 4]
    windows = sliding_window_view(picture, (25, 25, 3))[:, :, 0, ::4, ::4]
    return np.abs(windows - face).mean(axis=(2, 3, 4), dtype=np.float32).min() < 8


def reads(picture, text, style, ground):
    """Whether a text is written anywhere in a picture."""
    sample = Image.new("RGB", (round(text_width(text, style)), style.size), ground)
    write(sample, (0, style.size / 2), text, style)
    ink = where(np.asarray(sample), style.colour, 70)
    windows = sliding_window_view(where(picture, style.colour, 70), ink.shape)
    return (windows != ink).sum(axis=(2, 3)).min() < 0.25 * ink.sum()
