"""Anti-aliased drawing. Pillow's shapes have hard edges, so they are drawn large and shrunk."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeAlias

from PIL import Image, ImageDraw, ImageFont

from render.theme import Colour

Point: TypeAlias = tuple[float, float]


class Pen:
    """Draws on a transparent sheet, in the pixels of the finished picture."""

    def __init__(self, size: tuple[int, int], origin: Point = (0, 0), zoom: int = 4) -> None:
        self._origin = origin
        self._zoom = zoom
        self.sheet = Image.new("RGBA", (size[0] * zoom, size[1] * zoom))
        self._draw = ImageDraw.Draw(self.sheet)

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        self._draw.circle(self._at(centre), radius * self._zoom, fill=colour)

    def ring(self, centre: Point, radius: float, width: float, colour: Colour) -> None:
        thickness = round(width * self._zoom)
        self._draw.circle(self._at(centre), radius * self._zoom, outline=colour, width=thickness)

    def line(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        """Draw through the points, with round ends and joints."""
        self._draw.line(self._all(points), fill=colour, width=round(width * self._zoom))
        for point in points:
            self.disc(point, width / 2, colour)

    def polygon(self, points: Sequence[Point], colour: Colour, grow: float = 0) -> None:
        """Fill a polygon. Growing it rounds its corners."""
        self._draw.polygon(self._all(points), fill=colour)
        if grow:
            self.line([*points, points[0]], 2 * grow, colour)

    def text(
        self,
        at: Point,
        text: str,
        size: float,
        colour: Colour,
        weight: float = 0.3,
        align: str = "m",
    ) -> None:
        """Write with capitals centred on `at`'s height. `align` is Pillow's `l`, `m` or `r`."""
        x, y = at
        self._draw.text(
            self._at((x, y + 0.35 * size)),
            text,
            fill=colour,
            font=_font(size * self._zoom),
            anchor=f"{align}s",
            stroke_width=weight * self._zoom,
        )

    def finish(self) -> Image.Image:
        return self.sheet.reduce(self._zoom)

    def _at(self, point: Point) -> Point:
        return (point[0] + self._origin[0]) * self._zoom, (point[1] + self._origin[1]) * self._zoom

    def _all(self, points: Iterable[Point]) -> list[Point]:
        return [self._at(point) for point in points]


@cache
def _font(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
