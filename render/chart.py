"""The parts that the charts share."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from PIL import Image, ImageDraw

from render.geometry import WIDTH, Box
from render.lettering import LABEL, TITLE, text_width, write
from render.theme import BACKDROP, Colour

MARGIN = 28
TITLE_LINE = 50
_HEADING_GAP = 24


class Scale(NamedTuple):
    """A linear map from values to pixels."""

    low: float
    high: float
    low_pixel: float
    high_pixel: float

    def __call__(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return self.low_pixel + share * (self.high_pixel - self.low_pixel)

    def ticks(self, most: int) -> range:
        """Return the whole-number axis ticks within the scale."""
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if self.high - self.low < step * most)
        return range(ceil(self.low / step) * step, floor(self.high) + 1, step)


def blank_chart(height: int, title: str = "", note: str = "") -> Image.Image:
    """Return an opaque background, which looks the same on a dark theme and a light one."""
    picture = Image.new("RGB", (WIDTH, height), BACKDROP)
    write_heading(picture, title, note)
    return picture


def write_heading(picture: Image.Image, title: str, note: str = "") -> None:
    """Write a title at the left and a note at the right, shrinking both if they are too long."""
    title_width, note_width = text_width(title, TITLE), text_width(note, LABEL)
    share = (WIDTH - 2 * MARGIN - _HEADING_GAP) / max(title_width + note_width, 1)
    write(picture, (MARGIN, TITLE_LINE), title, TITLE, room=share * title_width)
    write(picture, (WIDTH - MARGIN, TITLE_LINE + 4), note, LABEL, "right", room=share * note_width)


def draw_bar(picture: Image.Image, box: Box, colour: Colour, radius: int = 8) -> None:
    """Fill a box with round corners."""
    if box.width:
        picture.paste(colour, box, _rounded_mask(box.width, box.height, radius))


@lru_cache(maxsize=16)
def _rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (2 * width, 2 * height))  # shrinking it smooths the corners
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), 2 * radius, 255)
    return mask.reduce(2)


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Move labels apart along one axis, keeping their order and keeping them within bounds."""
    places = list(wanted)
    for rank, index in enumerate(sorted(range(len(places)), key=places.__getitem__), start=1):
        places[index] = min(max(places[index], low), high - gap * (len(places) - rank))
        low = places[index] + gap
    return places
