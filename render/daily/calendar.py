"""Draws a calendar of the days that a player solved, with a column for each week."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from render.chart import MARGIN, blank_chart, draw_bar
from render.geometry import WIDTH, Box
from render.lettering import LABEL, write
from render.palette import flat_palette, to_png
from render.theme import BACKDROP, FAINT, MINT, PANEL, WHITE, mix

WEEKS = 18
_PITCH, _SIDE = 38, 32
_LEFT = WIDTH - MARGIN - WEEKS * _PITCH + (_PITCH - _SIDE)
_MONTH_LINE = 108
_TOP = 132
_SHADES = (PANEL, mix(BACKDROP, MINT, 8 / 12), mix(BACKDROP, MINT, 10 / 12), MINT)
"""Indexed by the number of puzzles solved."""
_PALETTE = flat_palette(WHITE, FAINT, PANEL, MINT)


class CalendarLabels(NamedTuple):
    title: str
    note: str
    month: Callable[[date], str]
    weekdays: Sequence[str]
    """Starting with Monday."""


def first_day_shown(today: date) -> date:
    return today - timedelta(weeks=WEEKS - 1, days=today.weekday())


def calendar_png(solved: Mapping[date, int], today: date, labels: CalendarLabels) -> bytes:
    """Draw the calendar. `solved` maps each date to the number of puzzles solved on it."""
    chart = blank_chart(_TOP + 7 * _PITCH + MARGIN, labels.title, labels.note)
    for weekday in range(0, 7, 2):
        middle = _TOP + weekday * _PITCH + _SIDE / 2
        write(chart, (MARGIN, middle), labels.weekdays[weekday], LABEL, room=_LEFT - MARGIN - 12)

    first = first_day_shown(today)
    for index in range((today - first).days + 1):
        day, (week, weekday) = first + timedelta(index), divmod(index, 7)
        left, top = _LEFT + week * _PITCH, _TOP + weekday * _PITCH
        square = Box(left, top, left + _SIDE, top + _SIDE)
        if day == today:
            draw_bar(chart, square.grown(3), WHITE, radius=10)
        draw_bar(chart, square, _SHADES[min(solved.get(day, 0), len(_SHADES) - 1)], radius=7)
        if day.day == 1 and week < WEEKS - 1:  # the last column leaves no room for a name
            write(chart, (left, _MONTH_LINE), labels.month(day), LABEL, room=2 * _PITCH)
    return to_png(chart, _PALETTE)
