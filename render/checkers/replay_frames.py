"""The frames of a game's replay."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist, sqrt
from typing import NamedTuple

from PIL import Image

from engine.checkers.game import Game, Turn
from engine.checkers.rules import EMPTY, Position
from render.checkers import sprites
from render.checkers.board import draw_board, place
from render.checkers.layout import CENTRES, PITCH, SIZE, along, offset
from render.checkers.looks import LOOKS
from render.checkers.scene import Scene
from render.checkers.trails import legs
from render.geometry import Box
from render.gif import Frame
from render.lettering import LABEL, TITLE, TextStyle, write
from render.pen import stamp
from render.theme import WHITE
from render.typeface import Weight

_OPENING_MS = 1000
_FLIGHT_MS = 40
_LANDING_MS = 160
_BETWEEN_TURNS_MS = 80
_STILL_MS = 200
_ENDING_MS = 5000

_FLIGHT_MARGIN = 60  # takes in a marble at the top of its arch; even, so that it halves exactly
_COUNTER = TextStyle(52, WHITE, Weight.BOLD)
_MARGIN = 24
_CAPTION_WIDTH = 190
"""Of the counter and of the result, each in a corner beside the star's top."""


class ReplayLabels(NamedTuple):
    move: str
    """The label above the move counter."""
    of_total: Callable[[int], str]
    """Returns the label below it, with the game's total number of moves."""
    wins: str
    """The label after the winner's marble."""
    done: str
    """The same label, in solitaire."""
    number: Callable[[int], str]


def hopping_frames(game: Game, labels: ReplayLabels, frames_per_leg: int) -> Iterator[Frame]:
    """Yield frames for every turn, with the marble travelling along its path."""
    if game.turns:
        yield _still(game, labels, 0, _OPENING_MS)
    for index, turn in enumerate(game.turns):
        yield from _travel(turn, _without_mover(game, labels, index), frames_per_leg)
    yield final_frame(game, labels)


def still_frames(game: Game, labels: ReplayLabels, turns_per_frame: int) -> Iterator[Frame]:
    """Yield a frame of the position every few turns, with the trail of the latest."""
    for number in range(0, len(game.turns), turns_per_frame):
        yield _still(game, labels, number, _STILL_MS if number else _OPENING_MS)
    yield final_frame(game, labels)


def final_frame(game: Game, labels: ReplayLabels) -> Frame:
    return _still(game, labels, len(game.turns), _ENDING_MS)


def _still(game: Game, labels: ReplayLabels, turns_played: int, milliseconds: int) -> Frame:
    is_final = turns_played == len(game.turns)
    position = game.position if is_final else game.turns[turns_played].before
    trails = game.turns[max(turns_played - 1, 0) : turns_played]
    board = _draw(position, trails)
    _write_counter(board, labels, game.move_number(turns_played), game.length)
    if is_final:
        _announce_winner(board, labels, game)
    return Frame(board, milliseconds)


def _without_mover(game: Game, labels: ReplayLabels, index: int) -> Image.Image:
    turn = game.turns[index]
    cells = bytearray(turn.before.cells)
    cells[turn.move.start] = EMPTY
    board = _draw(replace(turn.before, cells=bytes(cells)))
    stamp(board, sprites.vacated(turn.player), CENTRES[turn.move.start])
    _write_counter(board, labels, game.move_number(index + 1), game.length)
    return board


def _draw(position: Position, trails: Sequence[Turn] = ()) -> Image.Image:
    """Draw a frame's board, without hole numbers or the marker of whose turn it is."""
    return draw_board(Scene(position, trails, is_over=True))


def _travel(turn: Turn, board: Image.Image, frames_per_leg: int) -> Iterator[Frame]:
    """Yield the frames in which one marble moves, leaving its trail behind."""
    marble = sprites.marble(turn.player)
    whole = board.copy()
    stamp(whole, marble, CENTRES[turn.move.start])
    yield Frame(whole, _BETWEEN_TURNS_MS)

    path = [CENTRES[hole] for hole in turn.path]
    trail = legs(path, LOOKS[turn.player].line_colour)
    for index, (here, there) in enumerate(pairwise(path), start=2):
        box = Box.around((here, there), _FLIGHT_MARGIN).within(SIZE)
        x, y = here
        # A long jump gets more frames, so that it is easy to follow.
        frames = round(frames_per_leg * sqrt(max(dist(here, there) / (2 * PITCH), 1)))
        for step in range(1, frames + 1):
            if has_landed := step == frames:
                place(board, *next(trail))
            right, down = along(offset(here, there), step / frames)
            patch = board.crop(box)
            stamp(patch, marble, (x + right - box.left, y + down - box.top))
            has_arrived = has_landed and index == len(turn.path)
            yield Frame(patch, _LANDING_MS if has_arrived else _FLIGHT_MS, (box.left, box.top))


def _write_counter(board: Image.Image, labels: ReplayLabels, number: int, total: int) -> None:
    write(board, (_MARGIN, 26), labels.move, LABEL, room=_CAPTION_WIDTH)
    write(board, (_MARGIN, 68), labels.number(number), _COUNTER, room=_CAPTION_WIDTH)
    write(board, (_MARGIN, 108), labels.of_total(total), LABEL, room=_CAPTION_WIDTH)


def _announce_winner(board: Image.Image, labels: ReplayLabels, game: Game) -> None:
    if game.outcome and (game.position.finished or not game.outcome.stalled):
        ranks = game.outcome.ranks
        winner = min(ranks, key=ranks.__getitem__)
        marble, left = sprites.marble(winner), SIZE[0] - _MARGIN - _CAPTION_WIDTH
        stamp(board, marble, (left + marble.width / 2, 60))
        text, taken = labels.wins if len(ranks) > 1 else labels.done, marble.width + 8
        write(board, (left + taken, 60), text, TITLE, room=_CAPTION_WIDTH - taken + _MARGIN / 2)
