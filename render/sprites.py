"""The small pictures that a board is put together from. Each is drawn once."""

import math
from functools import cache

import numpy as np
from PIL import Image

from engine.checkers.board import Corner
from render.layout import PITCH
from render.pen import Pen, Point
from render.theme import INK, LOOKS, WHITE, YELLOW, Colour, mix

_MIDDLE = (0, 0)
_MARBLE_RADIUS = 24.5


@cache
def marble(player: Corner, mark: str = "") -> Image.Image:
    """A marble with its player's symbol on it, or with the mark of the button that picks it."""
    look = LOOKS[player]
    pen = _centred_pen(PITCH)
    pen.disc((0, 2), _MARBLE_RADIUS + 1, INK)
    pen.sheet.alpha_composite(_sphere(look.colour, pen.sheet.width))
    if mark:
        pen.text(_MIDDLE, mark, 35, look.ink, weight=1.1)
    else:
        pen.polygon(_SYMBOLS[look.symbol], look.ink, grow=0.8)
    return pen.finish()


@cache
def target(mark: str) -> Image.Image:
    """A hole that the picked marble can reach. Flat and square, so never taken for a marble."""
    pen = _centred_pen(PITCH)
    pen.polygon(_regular(4, 14, turn=0.5), INK, grow=14)
    pen.polygon(_regular(4, 14, turn=0.5), YELLOW, grow=12)
    pen.text(_MIDDLE, mark, 35, INK, weight=1.1)
    return pen.finish()


@cache
def picked() -> Image.Image:
    """A ring around the marble that is about to move."""
    pen = _centred_pen(PITCH + 16)
    pen.ring(_MIDDLE, _MARBLE_RADIUS + 9, 11, INK)
    pen.ring(_MIDDLE, _MARBLE_RADIUS + 7.5, 8, WHITE)
    return pen.finish()


@cache
def arrived(player: Corner) -> Image.Image:
    """A ring around the marble that has just moved."""
    pen = _centred_pen(PITCH + 8)
    pen.ring(_MIDDLE, _MARBLE_RADIUS + 5.5, 4.5, _trail_colour(player))
    return pen.finish()


@cache
def vacated(player: Corner) -> Image.Image:
    """The hole that a move began in."""
    pen = _centred_pen(PITCH)
    pen.ring(_MIDDLE, 21, 4, _trail_colour(player))
    return pen.finish()


@cache
def leg(player: Corner, right: int, down: int) -> Image.Image:
    """One leg of a path, centred on its start: an arrow, arched if it is a hop."""
    length = math.hypot(right, down)
    is_hop = length > 1.5 * PITCH
    arch = (30 if right > 0 else -30) * is_hop  # the sign makes every arch rise
    begin, end = (0.13, 0.86) if is_hop else (0.2, 0.62)
    points = []
    for share in np.linspace(begin, end, 24):
        lift = 4 * share * (1 - share) * arch / length
        points.append((right * share + down * lift, down * share - right * lift))

    (x, y), (last_x, last_y) = points[-1], points[-2]
    heading = math.atan2(y - last_y, x - last_x)
    barbs = [
        (x - 12 * math.cos(heading + spread), y - 12 * math.sin(heading + spread))
        for spread in (-0.55, 0.55)
    ]
    pen = _centred_pen(4 * PITCH)
    for extra, colour in ((2, INK), (0, _trail_colour(player))):
        pen.line(points[:-2], 5 + 2 * extra, colour)
        pen.polygon([(x, y), *barbs], colour, grow=1.5 + extra)
    return pen.finish()


def _trail_colour(player: Corner) -> Colour:
    return mix(LOOKS[player].colour, WHITE, 0.45)


def _centred_pen(side: int) -> Pen:
    return Pen((side, side), origin=(side / 2, side / 2))


def _sphere(colour: Colour, side: int) -> Image.Image:
    """A glossy ball, lit from the upper left."""
    y, x = (np.indices((side, side)) - (side - 1) / 2) / (side * _MARBLE_RADIUS / PITCH)
    radius = np.hypot(x, y)
    z = np.sqrt(np.clip(1 - radius**2, 0, 1))
    light = np.clip(-0.3 * x - 0.45 * y + 0.84 * z, 0, 1)
    gleam = 0.6 * np.exp(-((x + 0.42) ** 2 + (y + 0.56) ** 2) / 0.045)
    shaded = np.multiply.outer(0.58 + 0.46 * light, colour)
    pixels = shaded + (255 - shaded) * gleam[..., None]
    return Image.fromarray(np.dstack([pixels, 255 * (radius <= 1)]).clip(0, 255).astype(np.uint8))


def _regular(sides: int, *radii: float, turn: float = 0) -> list[Point]:
    """A polygon with a corner at the top, turned by a share of a side. Two radii make a star."""
    count = sides * len(radii)
    return [
        (radius * math.sin(angle), -radius * math.cos(angle))
        for index, radius in enumerate(radii * sides)
        for angle in [math.tau * (index + turn) / count]
    ]


_SYMBOLS: dict[str, list[Point]] = {
    "●": _regular(32, 8),
    "▲": _regular(3, 12),
    "■": _regular(4, 11, turn=0.5),
    "◆": _regular(4, 11.5),
    "★": _regular(5, 13, 5.4),
    "✚": _regular(4, 11.5, 11.5, 4.5, turn=-0.5),
}
