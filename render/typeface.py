"""The font, Inter, cut down to Latin and Cyrillic by `tools.build_fonts`."""

from enum import StrEnum
from functools import cache
from pathlib import Path

from PIL import ImageFont

FONTS = Path(__file__).with_name("fonts")
CAPITAL_HEIGHT = 0.727
"""As a share of the font's size."""


class Weight(StrEnum):
    MEDIUM = "Medium"
    BOLD = "Bold"

    @property
    def path(self) -> Path:
        return FONTS / f"Inter-{self}.otf"


@cache
def font(size: int, weight: Weight) -> ImageFont.FreeTypeFont:
    # These alphabets need no shaping, which is slower and which only some hosts have.
    return ImageFont.truetype(weight.path, size, layout_engine=ImageFont.Layout.BASIC)
