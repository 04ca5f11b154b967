"""A rating, game by game."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from render.chart import MARGIN, Scale, blank_chart, draw_bar
from render.geometry import WIDTH, Box
from render.lettering import LABEL, VALUE, text_width, write
from render.palette import flat_palette, to_png
from render.pen import Pen
from render.theme import FAINT, PANEL, SKY, WHITE, YELLOW

_HEIGHT = 400
_TOP, _BOTTOM = 108, 324
_DATE_LINE = 364
_GAP = 16
_HEADROOM = 20
"""In points of rating, so that a small change looks small."""
_MAX_TICKS = 4
_MAX_DOTS = 30
_PALETTE = flat_palette(WHITE, FAINT, PANEL, SKY, YELLOW)


class RatingLabels(NamedTuple):
    title: str
    first_day: str
    last_day: str
    number: Callable[[float], str]


def rating_png(ratings: Sequence[float], labels: RatingLabels) -> bytes:
    """Draw two or more ratings in order. They are evenly spaced, since games come in bursts."""
    chart = blank_chart(_HEIGHT, labels.title)
    height_of = Scale(min(ratings) - _HEADROOM, max(ratings) + _HEADROOM, _BOTTOM, _TOP)
    ticks, latest = height_of.ticks(_MAX_TICKS), labels.number(ratings[-1])
    left = MARGIN + round(max(text_width(labels.number(tick), LABEL) for tick in ticks)) + _GAP
    right = WIDTH - MARGIN - round(text_width(latest, VALUE)) - _GAP
    for tick in ticks:
        level = round(height_of(tick))
        draw_bar(chart, Box(left, level - 1, right, level + 1), PANEL)
        write(chart, (left - _GAP, level), labels.number(tick), LABEL, "right")

    across = Scale(0, len(ratings) - 1, left, right)
    points = [(across(index), height_of(rating)) for index, rating in enumerate(ratings)]
    pen = Pen(chart.size, zoom=2)
    pen.line(points, 5, SKY)
    if len(points) <= _MAX_DOTS:
        for point in points:
            pen.disc(point, 7, SKY)
    pen.disc(points[-1], 10, YELLOW)
    line = pen.finish()
    chart.paste(line, mask=line)

    write(chart, (right + _GAP, points[-1][1]), latest, VALUE.in_colour(YELLOW))
    room = (right - left - _GAP) / 2
    write(chart, (left, _DATE_LINE), labels.first_day, LABEL, room=room)
    if labels.last_day != labels.first_day:
        write(chart, (right, _DATE_LINE), labels.last_day, LABEL, "right", room=room)
    return to_png(chart, _PALETTE)
