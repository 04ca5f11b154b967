"""The players' symbols, shaped to differ in outline when they are ten pixels across."""

from render.geometry import Point, regular
from render.pen import Pen
from render.theme import Colour


def draw_symbol(pen: Pen, symbol: str, centre: Point, radius: float, colour: Colour) -> None:
    if symbol == "○":
        pen.ring(centre, 0.86 * radius + 0.6, 0.28 * radius + 1.2, colour)
    else:
        x, y = centre
        corners = [(x + radius * right, y + radius * down) for right, down in _OUTLINES[symbol]]
        pen.polygon(corners, colour, grow=0.6)


_OUTLINES: dict[str, list[Point]] = {
    "▲": regular(3, 1.02),
    "■": regular(4, 0.88, turn=0.5),
    "◆": regular(2, 1.08, 0.62),
    "★": regular(5, 1.1, 0.44),
    "✚": regular(4, 0.96, 0.96, 0.32, turn=-0.5),
}
