"""The picture of a checkers position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from itertools import pairwise
from typing import cast

from PIL import Image

from engine.checkers.board import Corner, Hole
from engine.checkers.game import Turn
from engine.checkers.rules import Corners, Position
from render import sprites
from render.layout import CENTRES, PITCH
from render.plate import empty_board
from render.theme import Colour

_FLAT_COLOURS = 40


@dataclass(frozen=True, slots=True)
class Scene:
    position: Position
    trails: Sequence[Turn] = ()
    marks: Mapping[Hole, str] = field(default_factory=dict)
    """One character each, for marbles that can be picked or empty holes that can be reached."""
    picked: Hole | None = None


def board_png(scene: Scene) -> bytes:
    """Draw and encode. With a palette there is a third as much to compress."""
    file = BytesIO()
    to_palette(draw_board(scene), scene.position.players).save(file, "PNG", compress_level=2)
    return file.getvalue()


def draw_board(scene: Scene) -> Image.Image:
    position = scene.position
    board = empty_board(position.players, position.corners).copy()
    for turn in scene.trails:
        _stamp(board, sprites.vacated(turn.player), turn.path[0])
        _stamp(board, sprites.arrived(turn.player), turn.path[-1])
    for hole, player in enumerate(position.cells):
        if player:
            _stamp(board, sprites.marble(player, scene.marks.get(hole, "")), hole)
    for turn in scene.trails:
        for here, there in pairwise(turn.path):
            (x, y), (next_x, next_y) = CENTRES[here], CENTRES[there]
            _stamp(board, sprites.leg(turn.player, next_x - x, next_y - y), here)
    for hole, mark in scene.marks.items():
        if not position.cells[hole]:
            _stamp(board, sprites.target(mark), hole)
    if scene.picked is not None:
        _stamp(board, sprites.picked(), scene.picked)
    return board


def to_palette(board: Image.Image, players: tuple[Corner, ...]) -> Image.Image:
    return board.quantize(palette=_palette(players), dither=Image.Dither.NONE)


def _stamp(board: Image.Image, sprite: Image.Image, hole: Hole) -> None:
    x, y = CENTRES[hole]
    board.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), sprite)


@cache
def _palette(players: tuple[Corner, ...]) -> Image.Image:
    """Choose 256 colours from a board strewn with everything that these players can show."""
    pieces = [sprites.target("8"), sprites.picked()]
    for player in players:
        pieces += [sprites.marble(player), sprites.marble(player, "B"), sprites.vacated(player)]
        pieces += [sprites.leg(player, 2 * PITCH, 0)]
    sampler = empty_board(players, Corners.OPEN).copy()
    for hole, piece in enumerate(pieces, start=23):
        _stamp(sampler, piece, hole)

    # Even coverage suits the gradients, but would shift the large flat areas off their colours.
    by_area = sorted(sampler.getcolors(sampler.width * sampler.height) or (), reverse=True)
    flat = [level for _, colour in by_area[:_FLAT_COLOURS] for level in cast(Colour, colour)]
    shades = sampler.quantize(256 - _FLAT_COLOURS, Image.Quantize.MAXCOVERAGE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette(flat + shades)
    return palette
