"""How many games were won in each number of guesses."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Mapping
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from render.chart import MARGIN, blank_chart, draw_bar
from render.geometry import WIDTH, Box
from render.lettering import VALUE, text_width, write
from render.palette import flat_palette, to_png
from render.theme import FAINT, SKY, WHITE, YELLOW

_MAX_ROWS = 10
_USUAL_SHARE = 0.75
_TOP = 92
_ROW_HEIGHT = 42
_BAR_HEIGHT = 32
_SHORTEST_BAR = 6
_GAP = 16
_PALETTE = flat_palette(WHITE, FAINT, SKY, YELLOW)


class HistogramLabels(NamedTuple):
    title: str
    total: Callable[[int], str]
    """Returns the text for the total number of wins."""
    number: Callable[[int], str]


class _Row(NamedTuple):
    label: str
    games: int


def guess_counts_png(counts: Mapping[int, int], labels: HistogramLabels) -> bytes:
    """Draw the histogram. `counts` maps a number of guesses to its wins, and is not empty."""
    rows = _rows(counts, labels.number)
    height = _TOP + len(rows) * _ROW_HEIGHT + _GAP
    chart = blank_chart(height, labels.title, labels.total(sum(counts.values())))

    most = max(1, *(row.games for row in rows))
    left = MARGIN + round(max(text_width(row.label, VALUE) for row in rows)) + _GAP
    room = WIDTH - MARGIN - text_width(labels.number(most), VALUE) - _GAP - left
    for index, (label, games) in enumerate(rows):
        top = _TOP + index * _ROW_HEIGHT
        middle = top + _BAR_HEIGHT / 2
        right = left + max(round(room * games / most), _SHORTEST_BAR if games else 0)
        write(chart, (left - _GAP, middle), label, VALUE, "right")
        draw_bar(chart, Box(left, top, right, top + _BAR_HEIGHT), YELLOW if games == most else SKY)
        style = VALUE if games else VALUE.in_colour(FAINT)
        write(chart, (right + _GAP, middle), labels.number(games), style)
    return to_png(chart, _PALETTE)


def _rows(counts: Mapping[int, int], number: Callable[[int], str]) -> list[_Row]:
    """Return equal-width bins that cover most of the wins, and a last one for the rest."""
    first = min(counts)
    span = ceil((_usual_most(counts) - first + 1) / (_MAX_ROWS - 1))
    games = Counter[int]()
    for guesses, wins in counts.items():
        games[(guesses - first) // span] += wins

    has_tail = max(games) >= _MAX_ROWS
    last = max(index for index in games if index < _MAX_ROWS - has_tail)
    rows = [
        _Row(
            f"{number(start)}–{number(start + span - 1)}" if span > 1 else number(start),
            games[index],
        )
        for index, start in enumerate(range(first, first + last * span + 1, span))
    ]
    if has_tail:
        pooled = games.total() - sum(row.games for row in rows)
        rows.append(_Row(f"{number(first + len(rows) * span)}+", pooled))
    return rows


def _usual_most(counts: Mapping[int, int]) -> int:
    ordered = sorted(counts)
    running = list(accumulate(counts[guesses] for guesses in ordered))
    return ordered[bisect_left(running, int(_USUAL_SHARE * running[-1]))]
