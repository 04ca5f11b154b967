"""The move that was played, beside a better one."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from PIL import Image

from engine.checkers.board import Hole
from engine.checkers.game import Turn
from engine.checkers.rules import Move, Position
from render.chart import TITLE_LINE, blank_chart, draw_bar, rounded_mask
from render.checkers import sprites
from render.checkers.board import Scene, draw_board, place, proposal
from render.checkers.layout import CENTRES, SIZE, box_around
from render.geometry import WIDTH, Box
from render.lettering import TITLE, VALUE, text_width, write
from render.palette import to_png
from render.theme import BACKDROP, RIM, WHITE, YELLOW, Colour

_GUTTER = 12
_TOP = 92
_PANEL_WIDTH = (WIDTH - 3 * _GUTTER) // 2
_PANEL_HEIGHT = 480
_PATH_MARGIN = 56
_WIDEST_SHARED_VIEW = 520
"""Past this width in the board's pixels, marbles get too small, so each move has its own view."""


class ComparisonLabels(NamedTuple):
    played: str
    better: str


def comparison_png(turn: Turn, better: Move, labels: ComparisonLabels) -> bytes:
    better_path = turn.before.checked_path(better)
    views = _views(turn.path, better_path)
    sides = ((labels.played, turn.path, WHITE), (labels.better, better_path, YELLOW))
    moves = [str(turn.move), str(better)]
    room = _PANEL_WIDTH - 3 * _GUTTER - max(text_width(move, VALUE) for move in moves)
    title = TITLE.fitting(room, *labels)
    picture = blank_chart(_TOP + _PANEL_HEIGHT + _GUTTER)
    for index, ((label, path, colour), view) in enumerate(zip(sides, views, strict=True)):
        left = _GUTTER + index * (_PANEL_WIDTH + _GUTTER)
        panel = Box(left, _TOP, left + _PANEL_WIDTH, _TOP + _PANEL_HEIGHT)
        _frame(picture, panel, _draw_move(turn.before, path, colour), view)
        write(picture, (left + 10, TITLE_LINE), label, title.in_colour(colour))
        write(picture, (panel.right - 10, TITLE_LINE + 4), moves[index], VALUE, "right")
    return to_png(picture)


def _draw_move(position: Position, path: Sequence[Hole], colour: Colour) -> Image.Image:
    """The move at full strength, on a position that is dimmed to let it stand out."""
    board = draw_board(Scene(position))
    board = Image.blend(board, Image.new("RGB", SIZE, BACKDROP), 0.25)
    place(board, (sprites.marble(position.turn), CENTRES[path[0]]), *proposal(path, colour))
    return board


def _frame(picture: Image.Image, panel: Box, board: Image.Image, view: Box) -> None:
    inside = panel.grown(-3)
    seen = Image.new("RGB", (view.width, view.height), BACKDROP)
    seen.paste(board, (-view.left, -view.top))
    seen = seen.resize((inside.width, inside.height), Image.Resampling.LANCZOS)
    draw_bar(picture, panel, RIM, radius=18)
    picture.paste(seen, inside, rounded_mask(inside, 15))


def _views(*paths: Sequence[Hole]) -> list[Box]:
    """The part of the board to show for each path: at one scale, and the same part if it can be."""
    boxes = [box_around(path, _PATH_MARGIN) for path in paths]
    both = box_around(chain(*paths), _PATH_MARGIN)
    if _width_to_show(both) <= _WIDEST_SHARED_VIEW:
        boxes = [both] * len(paths)
    width = max(_PANEL_WIDTH, *map(_width_to_show, boxes))
    height = width * _PANEL_HEIGHT // _PANEL_WIDTH
    corners = (
        (_start(x, width, SIZE[0]), _start(y, height, SIZE[1]))
        for x, y in (box.centre for box in boxes)
    )
    return [Box(left, top, left + width, top + height) for left, top in corners]


def _width_to_show(box: Box) -> int:
    return max(box.width, box.height * _PANEL_WIDTH // _PANEL_HEIGHT)


def _start(centre: float, length: int, limit: int) -> int:
    """Where a stretch about `centre` begins, once it is slid to cover as much board as it can."""
    low, high = sorted((0, limit - length))
    return min(max(round(centre - length / 2), low), high)
