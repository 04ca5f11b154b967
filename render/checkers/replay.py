"""A whole game as an animated GIF, as smooth as its length and the upload limit allow."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from math import ceil, sqrt
from typing import NamedTuple

from engine.checkers.game import Game
from render.checkers.replay_frames import final_frame, hopping_frames, still_frames
from render.gif import Frame, encode_gif
from render.palette import board_palette

# These bound the time to draw a replay, and to watch it.
_MOST_HOPPING_TURNS = 1000
_MOST_STILLS = 600
_MOST_LEGS_BY_FRAMES_PER_LEG = {6: 300, 4: 600, 3: 1000, 2: 3000}

# Typical sizes, with a margin. They only spare the work of a cut that would not fit.
_BOARD_BYTES = 110_000
_STILL_BYTES = 8_000
_TURN_BYTES = 4_000
_FLIGHT_BYTES = 1_800
_HALF_SIZE_SHARE = 0.45


class _Cut(NamedTuple):
    """One way to show a game."""

    frames: Callable[[], Iterable[Frame]]
    expected_bytes: float

    def halved(self) -> "_Cut":
        return _Cut(
            lambda: (frame.shrunk(2) for frame in self.frames()),
            self.expected_bytes * _HALF_SIZE_SHARE,
        )


def replay_gif(game: Game, most_bytes: int) -> bytes:
    """Raises `ValueError` if not even the final position fits, for which 50 KB is enough."""
    palette = board_palette(game.position.players)
    for frames, expected_bytes in _cuts(game):
        if expected_bytes <= most_bytes and (gif := encode_gif(frames(), palette, most_bytes)):
            return gif
    raise ValueError(f"No replay fits in {most_bytes} bytes.")


def _cuts(game: Game) -> Iterator[_Cut]:
    """The best first. The hops are the point of a replay, so the picture shrinks before they go."""
    yield from _hopping_cuts(game)
    yield from (cut.halved() for cut in _hopping_cuts(game))
    for cut in _still_cuts(game):
        yield from (cut, cut.halved())
    yield _Cut(lambda: [final_frame(game)], expected_bytes=0).halved()


def _hopping_cuts(game: Game) -> Iterator[_Cut]:
    turns, legs = len(game.turns), sum(len(turn.path) - 1 for turn in game.turns)
    for frames_per_leg, most_legs in _MOST_LEGS_BY_FRAMES_PER_LEG.items():
        if turns <= _MOST_HOPPING_TURNS and legs <= most_legs:
            expected = _BOARD_BYTES + turns * _TURN_BYTES + legs * frames_per_leg * _FLIGHT_BYTES
            yield _Cut(partial(hopping_frames, game, frames_per_leg), expected)


def _still_cuts(game: Game) -> Iterator[_Cut]:
    turns = len(game.turns)
    stills = min(turns, _MOST_STILLS)
    while stills:
        turns_per_frame = ceil(turns / stills)
        # The more turns in a frame, the more of them move a marble that has already moved.
        frame_bytes = min(_STILL_BYTES * sqrt(turns_per_frame), _BOARD_BYTES)
        expected = _BOARD_BYTES + ceil(turns / turns_per_frame) * frame_bytes
        yield _Cut(partial(still_frames, game, turns_per_frame), expected)
        stills //= 2
