"""The picture of a checkers position."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from PIL import Image

from engine.checkers.board import Corner, Hole
from engine.checkers.game import Turn
from engine.checkers.rules import Corners, Position
from render.canvas import Canvas
from render.checkers import sprites
from render.checkers.board_palette import board_palette
from render.checkers.empty_board import empty_board
from render.checkers.layout import CENTRES, box_around, offset
from render.checkers.looks import LOOKS
from render.pen import Piece, stamp
from render.theme import YELLOW, Colour


@dataclass(frozen=True, slots=True)
class Scene:
    position: Position
    trails: Sequence[Turn] = ()
    marks: Mapping[Hole, str] = field(default_factory=dict)
    """One character each, for marbles that can be picked or empty holes that can be reached."""
    picked: Hole | None = None
    suggestion: tuple[Hole, ...] = ()
    """The full path of a move that has not been made."""


def board_png(scene: Scene) -> bytes:
    canvas = _empty_canvas(scene.position.players, scene.position.corners)
    return canvas.png_with(list(_pieces(scene)))


def draw_board(scene: Scene) -> Image.Image:
    """The same picture in full colour, to be made part of another."""
    board = empty_board(scene.position.players, scene.position.corners).copy()
    place(board, *_pieces(scene))
    return board


def place(board: Image.Image, *pieces: Piece) -> None:
    for sprite, centre in pieces:
        stamp(board, sprite, centre)


def proposal(path: Sequence[Hole], colour: Colour) -> list[Piece]:
    """A move that is yet to be made: its marble ringed, its hops, and the hole where it ends."""
    end = sprites.target(colour=colour), CENTRES[path[-1]]
    return [end, (sprites.picked(colour), CENTRES[path[0]]), *legs(path, colour)]


def legs(path: Sequence[Hole], colour: Colour) -> Iterator[Piece]:
    for index, (here, there) in enumerate(pairwise(path)):
        first, last = index == 0, index == len(path) - 2
        sprite = sprites.leg(offset(here, there), colour, first=first, last=last)
        yield sprite, box_around((here, there), 0).centre


@cache
def _empty_canvas(players: tuple[Corner, ...], corners: Corners) -> Canvas:
    return Canvas.of(empty_board(players, corners), board_palette(players))


def _pieces(scene: Scene) -> Iterator[Piece]:
    yield from _trails(scene.trails)  # under the marbles: six on top would hide the position
    yield from _marbles(scene)
    yield from _choices(scene)
    if scene.suggestion:
        yield from proposal(scene.suggestion, YELLOW)


def _trails(turns: Sequence[Turn]) -> Iterator[Piece]:
    for turn in turns:
        yield sprites.vacated(turn.player), CENTRES[turn.move.start]
        yield sprites.arrived(turn.player), CENTRES[turn.move.end]
        yield from legs(turn.path, LOOKS[turn.player].line_colour)


def _marbles(scene: Scene) -> Iterator[Piece]:
    for hole, player in enumerate(scene.position.cells):
        if player:
            yield sprites.marble(player, scene.marks.get(hole, "")), CENTRES[hole]


def _choices(scene: Scene) -> Iterator[Piece]:
    for hole, mark in scene.marks.items():
        player = scene.position.cells[hole]
        yield sprites.badge(player) if player else sprites.target(mark), CENTRES[hole]
    if scene.picked is not None:
        yield sprites.picked(), CENTRES[scene.picked]
