"""A pair of axes over the rounds of a game, and what can be drawn on them."""

from collections.abc import Callable, Sequence

from PIL import Image

from render.chart import Scale
from render.geometry import Box, Point
from render.lettering import LABEL, write
from render.pen import Pen, draw_in_strips
from render.theme import BACKDROP, FAINT, SURFACE, Colour

_HEADROOM = 0.08
_MAX_TICKS = 7


class Plot:
    """Takes points as (round, value). Zero is always in view."""

    def __init__(
        self,
        size: tuple[int, int],
        area: Box,
        points: Sequence[Point],
        *,
        least: tuple[float, float],
    ) -> None:
        """Set up the axes. `least` is a range of values that is always shown."""
        rounds, values = [x for x, _ in points], [*least, *(y for _, y in points)]
        headroom = _HEADROOM * (max(values) - min(values))
        self.area = area
        self.x = Scale(1, max([2, *rounds]), area.left, area.right)
        self.y = Scale(min(values) - headroom, max(values) + headroom, area.bottom, area.top)
        self._size = size
        self._strokes: list[Callable[[Pen], None]] = []

    def at(self, point: Point) -> Point:
        return self.x(point[0]), self.y(point[1])

    def line(self, pixels: Sequence[Point], width: float, colour: Colour) -> None:
        """Draw through points that are given in pixels."""
        self._strokes.append(lambda pen: pen.line(pixels, width, colour))

    def grid(self) -> None:
        for tick in self.y.ticks(_MAX_TICKS):
            ends = [(self.area.left, self.y(tick)), (self.area.right, self.y(tick))]
            self.line(ends, 2 if tick else 3, SURFACE if tick else FAINT)

    def fill(self, points: Sequence[Point], colour: Colour) -> None:
        """Fill between a curve and zero."""
        outline = [(points[0][0], 0), *points, (points[-1][0], 0)]
        pixels = [self.at(point) for point in outline]
        self._strokes.append(lambda pen: pen.polygon(pixels, colour))

    def curve(self, points: Sequence[Point], colour: Colour) -> None:
        """Draw with a dot at the end, so that a single point shows too."""
        pixels = [self.at(point) for point in points]
        self.line(pixels, 6, colour)
        self._strokes.append(lambda pen: pen.disc(pixels[-1], 8, colour))

    def finish(
        self, axis_title: str, number: Callable[[int], str], *, is_signed: bool
    ) -> Image.Image:
        picture = draw_in_strips(self._size, self._draw, zoom=3, ground=BACKDROP)
        for tick in self.y.ticks(_MAX_TICKS):
            sign = "" if not (is_signed and tick) else "+" if tick > 0 else "−"
            at = self.area.left - 18, self.y(tick)
            write(picture, at, sign + number(abs(tick)), LABEL, "right", room=at[0] - 8)
        for tick in self.x.ticks(_MAX_TICKS):
            write(picture, (self.x(tick), self.area.bottom + 24), number(tick), LABEL, "centre")
        below = self.area.centre[0], self.area.bottom + 62
        write(picture, below, axis_title, LABEL, "centre", room=self.area.width)
        return picture

    def _draw(self, pen: Pen) -> None:
        for stroke in self._strokes:
            stroke(pen)
