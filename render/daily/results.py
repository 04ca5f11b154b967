"""Draws a day's results: for each puzzle, a row of names for each score.

The names shrink as the crowd grows, until the rows become a bar chart.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from PIL import Image

from render.chart import MARGIN, blank_chart, draw_bar
from render.geometry import WIDTH, Box, regular
from render.lettering import LABEL, VALUE, TextStyle, text_width, write
from render.names import fitted_name
from render.palette import flat_palette, to_png
from render.pen import Pen, stamp
from render.theme import BACKDROP, FAINT, INK, MINT, PANEL, SKY, WHITE, YELLOW, Colour, mix
from render.typeface import Weight

_TOP = 92
_HEADING_HEIGHT = 68
_MIN_ROW_HEIGHT = 40
_ROW_GAP = 12
_ICON_SIDE = 36
_NAMES_LEFT = 250
_NAMES_WIDTH = WIDTH - MARGIN - _NAMES_LEFT
_MAX_EXTRA_HEIGHT = {36: 200, 29: 350, 24: 500, 20: 800, 17: 1600}
"""Maps a font size to the extra height, in pixels, that the rows may take at that size."""
_MAX_NAMES = 1000
_HEADING = TextStyle(32, SKY, Weight.BOLD)


class Tone(Enum):
    BEST = auto()
    SOLVED = auto()
    LUCKY = auto()
    UNSOLVED = auto()


class _Colours(NamedTuple):
    label: Colour
    chip: Colour
    name: Colour


_COLOURS = {
    Tone.BEST: _Colours(YELLOW, YELLOW, INK),
    Tone.SOLVED: _Colours(WHITE, mix(BACKDROP, SKY, 4 / 12), WHITE),
    Tone.LUCKY: _Colours(MINT, mix(BACKDROP, MINT, 4 / 12), WHITE),
    Tone.UNSOLVED: _Colours(FAINT, PANEL, FAINT),
}
_PALETTE = flat_palette(WHITE, FAINT, PANEL, SKY, YELLOW, MINT)


class ScoreRow(NamedTuple):
    label: str
    tone: Tone
    names: tuple[str, ...]
    total: str
    """The number of names, shown when they do not fit."""


class PuzzleRows(NamedTuple):
    title: str
    note: str
    rows: tuple[ScoreRow, ...]


class _Chip(NamedTuple):
    box: Box
    """Measured from the top of its row."""
    text: str
    style: TextStyle


def results_png(title: str, note: str, puzzles: Sequence[PuzzleRows]) -> bytes:
    rows = [row for puzzle in puzzles for row in puzzle.rows]
    headings = _TOP + len(puzzles) * _HEADING_HEIGHT + MARGIN - _ROW_GAP
    chips = _lay_out(rows)
    picture = blank_chart(headings + sum(_row_height(chips[row]) for row in rows), title, note)
    top = _TOP
    for puzzle in puzzles:
        _draw_heading(picture, puzzle, top)
        top += _HEADING_HEIGHT
        for row in puzzle.rows:
            _draw_row(picture, row, chips[row], top)
            top += _row_height(chips[row])
    return to_png(picture, _PALETTE)


def _lay_out(rows: Sequence[ScoreRow]) -> dict[ScoreRow, list[_Chip]]:
    """Lay out each row's name chips, at the largest size that keeps the picture in proportion."""
    if sum(len(row.names) for row in rows) <= _MAX_NAMES:
        min_height = len(rows) * (_MIN_ROW_HEIGHT + _ROW_GAP)
        for size, extra in _MAX_EXTRA_HEIGHT.items():
            chips = {row: list(_flow(row, size)) for row in rows}
            if sum(_row_height(chips[row]) for row in rows) <= min_height + extra:
                return chips
    most = max(len(row.names) for row in rows)
    return {row: [_bar(row, most)] for row in rows}


def _flow(row: ScoreRow, size: int) -> Iterator[_Chip]:
    """Place a row's names from left to right, on as many lines as they take."""
    weight = Weight.BOLD if row.tone is Tone.BEST else Weight.MEDIUM
    style = TextStyle(size, _COLOURS[row.tone].name, weight)
    height, padding, gap = round(1.6 * size), round(0.45 * size), round(0.25 * size)
    left, top = _NAMES_LEFT, max(0, _MIN_ROW_HEIGHT - height) // 2
    for name in row.names:
        text = fitted_name(name, style, room=9 * size)
        width = round(text_width(text, style)) + 2 * padding
        if left + width > WIDTH - MARGIN:
            left, top = _NAMES_LEFT, top + height + gap
        yield _Chip(Box(left, top, left + width, top + height), text, style)
        left += width + gap


def _bar(row: ScoreRow, most: int) -> _Chip:
    style = VALUE.in_colour(_COLOURS[row.tone].name)
    width = max(_NAMES_WIDTH * len(row.names) / most, text_width(row.total, style) + _ROW_GAP)
    return _Chip(Box(_NAMES_LEFT, 0, _NAMES_LEFT + round(width), _MIN_ROW_HEIGHT), row.total, style)


def _row_height(chips: Sequence[_Chip]) -> int:
    return max(chips[-1].box.bottom, _MIN_ROW_HEIGHT) + _ROW_GAP


def _draw_heading(picture: Image.Image, puzzle: PuzzleRows, top: int) -> None:
    draw_bar(picture, Box(MARGIN, top, WIDTH - MARGIN, top + 2), PANEL)
    middle, room = top + _HEADING_HEIGHT / 2, WIDTH / 2 - MARGIN - _ROW_GAP
    write(picture, (MARGIN, middle), puzzle.title, _HEADING, room=room)
    write(picture, (WIDTH - MARGIN, middle), puzzle.note, LABEL, "right", room=room)


def _draw_row(picture: Image.Image, row: ScoreRow, chips: Sequence[_Chip], top: int) -> None:
    colours, middle = _COLOURS[row.tone], top + chips[0].box.centre[1]
    stamp(picture, _icon(row.tone), (MARGIN + _ICON_SIDE / 2, middle))
    left = MARGIN + _ICON_SIDE + 10
    style = VALUE.in_colour(colours.label)
    write(picture, (left, middle), row.label, style, room=_NAMES_LEFT - left - _ROW_GAP)
    for box, text, style in chips:
        placed = box._replace(top=top + box.top, bottom=top + box.bottom)
        draw_bar(picture, placed, colours.chip, radius=box.height // 3)
        write(picture, placed.centre, text, style, "centre")


@cache
def _icon(tone: Tone) -> Image.Image:
    """Draw a crown, a tick, a four-leaved clover or an empty ring."""
    pen = Pen.centred(_ICON_SIDE)
    match tone:
        case Tone.BEST:
            crown = [(-13, 11), (-16, -9), (-7, 0), (0, -13), (7, 0), (16, -9), (13, 11)]
            pen.polygon(crown, YELLOW, grow=1.5)
        case Tone.SOLVED:
            pen.line([(-9, 1), (-3, 8), (10, -7)], 4, SKY)
        case Tone.LUCKY:
            pen.line([(0, 0), (3, 16)], 2.5, MINT)
            for leaf in regular(4, 10, turn=0.5):
                pen.disc(leaf, 6.8, MINT)
        case Tone.UNSOLVED:
            pen.ring((0, 0), 9, 3, FAINT)
    return pen.finish()
