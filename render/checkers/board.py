"""The picture of a checkers position."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from engine.checkers.board import NAMES, Corner, Hole
from engine.checkers.game import Turn
from engine.checkers.ruleset import Ruleset
from render import png
from render.checkers import sprites
from render.checkers.board_palette import board_palette
from render.checkers.corner_markers import corner_markers
from render.checkers.empty_board import empty_board
from render.checkers.layout import CENTRES_FROM, is_hop, offset
from render.checkers.looks import LOOKS
from render.checkers.scene import Scene
from render.checkers.trails import trail
from render.geometry import Pixel
from render.palette import to_palette
from render.pen import Piece, stamp, top_left
from render.theme import MINT, SURFACE, WHITE, YELLOW, Colour

_GREEN = 2
_FAINTEST = 48
"""The least opacity, out of 255, at which a sprite's pixel is drawn."""


def board_png(scene: Scene) -> bytes:
    """Compose the board in the form that a PNG stores, which is several times quicker than RGB."""
    rows = _empty(scene).copy()
    for sprite, centre in (*_mover(scene), *pieces(scene)):
        (left, top, right, bottom), indices, mask = _indexed(sprite)
        x, y = top_left(sprite, centre)
        np.copyto(rows[y + top : y + bottom, 1 + x + left : 1 + x + right], indices, where=mask)
    return png.encode(rows, board_palette())


def draw_board(scene: Scene) -> Image.Image:
    """Draw the position in full colour."""
    board = Image.fromarray(_empty(scene)[:, 1:])
    board.putpalette(board_palette().getpalette() or ())
    board = board.convert("RGB")
    place(board, *_mover(scene), *pieces(scene))
    return board


def place(board: Image.Image, *pieces: Piece) -> None:
    for sprite, centre in pieces:
        stamp(board, sprite, centre)


def pieces(scene: Scene) -> Iterator[Piece]:
    """Yield the sprites on the board. One that hides a hole's number repeats it."""
    centres, cells = CENTRES_FROM[scene.viewpoint], scene.position.cells
    occupied = [hole for hole, player in enumerate(cells) if player]
    is_crowded = bool(scene.marks) and len(scene.position.players) > 2
    trails = scene.trails[-1:] if is_crowded else scene.trails
    yield from _trails(scene, trails)
    for hole in occupied:
        mark, is_raised = scene.marks.get(hole, ""), scene.has_coordinates
        if is_crowded and cells[hole] != scene.position.turn and not is_raised:
            yield sprites.waiting_marble(cells[hole]), centres[hole]
        else:
            yield sprites.marble(cells[hole], mark, is_raised=is_raised), centres[hole]
    for turn in trails:
        path = [centres[hole] for hole in turn.path]
        if not is_hop(offset(*path[:2])):  # under the marbles, a step's arrow would be hidden
            yield from trail(path, LOOKS[turn.player].line_colour)
    if scene.suggestion:
        yield from proposal([centres[hole] for hole in scene.suggestion], YELLOW)
    yield from _choices(scene)
    if scene.has_coordinates:
        landings = (hole for turn in scene.trails for hole in turn.path[1:])
        hidden = {*occupied, *scene.marks, *scene.shortcuts, *scene.suggestion, *landings}
        yield from place_tags(hidden, scene.viewpoint)


def place_tags(holes: Iterable[Hole], viewpoint: Corner) -> list[Piece]:
    tags = _place_tags(viewpoint)
    return [tags[hole] for hole in holes]


def proposal(path: Sequence[Pixel], colour: Colour) -> list[Piece]:
    """Yield the sprites of a suggested move: a ring, its hops, and the hole where it ends."""
    end = sprites.target(colour=colour), path[-1]
    return [end, (sprites.picked(colour), path[0]), *trail(path, colour)]


class _Indexed(NamedTuple):
    """The visible part of a sprite."""

    box: tuple[int, int, int, int]
    indices: NDArray[np.uint8]
    mask: NDArray[np.bool_]


def _indexed(sprite: Image.Image) -> _Indexed:
    """Convert a sprite to palette indices. Its edge is blended with the board's colour."""
    if "indexed" not in vars(sprite):  # kept with the sprite, so that both are freed together
        box = sprite.getbbox() or (0, 0, 0, 0)
        visible = sprite.crop(box)
        flat = Image.new("RGB", visible.size, SURFACE)
        flat.paste(visible, mask=visible)
        mask = np.asarray(visible.getchannel("A")) > _FAINTEST
        vars(sprite)["indexed"] = _Indexed(box, np.asarray(to_palette(flat, board_palette())), mask)
    indexed: _Indexed = vars(sprite)["indexed"]
    return indexed


def _empty(scene: Scene) -> png.Scanlines:
    position = scene.position
    return _stored_empty_board(
        position.players, position.rules, scene.viewpoint, scene.has_coordinates
    )


@lru_cache(maxsize=16)
def _stored_empty_board(
    players: tuple[Corner, ...], rules: Ruleset, viewpoint: Corner, has_coordinates: bool
) -> png.Scanlines:
    board = empty_board(players, rules, viewpoint, has_coordinates=has_coordinates)
    return png.scanlines(to_palette(board, board_palette()))


@cache
def _place_tags(viewpoint: Corner) -> list[Piece]:
    return [
        (sprites.place_tag(name[1:]), (x, y + sprites.TAG_DROP))
        for name, (x, y) in zip(NAMES, CENTRES_FROM[viewpoint], strict=True)
    ]


def _mover(scene: Scene) -> Sequence[Piece]:
    if scene.is_over:
        return ()
    return corner_markers(scene.position.turn, scene.viewpoint, is_to_move=True)


def _trails(scene: Scene, in_full: Sequence[Turn]) -> Iterator[Piece]:
    """Ring each marble that has just moved, and draw the paths of some of them."""
    centres = CENTRES_FROM[scene.viewpoint]
    for turn in scene.trails:
        yield sprites.arrived(turn.player), centres[turn.move.end]
    for turn in in_full:
        yield sprites.vacated(turn.player), centres[turn.move.start]
        yield from trail([centres[hole] for hole in turn.path], LOOKS[turn.player].line_colour)


def _choices(scene: Scene) -> Iterator[Piece]:
    centres, is_raised = CENTRES_FROM[scene.viewpoint], scene.has_coordinates
    colour = WHITE if scene.position.turn == _GREEN else MINT  # or they would look like marbles
    for hole, taps in scene.shortcuts.items():
        yield sprites.shortcut(taps, colour, is_raised=is_raised), centres[hole]
    for hole, mark in scene.marks.items():
        if not scene.position.cells[hole]:
            yield sprites.target(mark, is_raised=is_raised), centres[hole]
    if scene.picked is not None:
        yield sprites.picked(), centres[scene.picked]
