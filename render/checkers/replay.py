"""A whole game as an animated GIF, as smooth as its length and the upload limit allow."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

from engine.checkers.game import Game
from render.checkers.board_palette import board_palette
from render.checkers.replay_frames import ReplayLabels, hopping_frames, still_frames
from render.gif import Frame, encode_gif

# These bound the time to draw a replay, and to watch it.
_MAX_HOPPING_TURNS = 1000
_MAX_STILLS = 600
_MAX_LEGS_BY_FRAMES_PER_LEG = {6: 300, 4: 600, 3: 1000, 2: 3000}


def replay_gif(game: Game, max_bytes: int, labels: ReplayLabels) -> bytes:
    """Render a replay. Raises `ValueError` if not even two frames fit (about 50 KB)."""
    for draw in _renditions(game, labels):
        for frames in (draw(), map(Frame.halved, draw())):
            if gif := encode_gif(frames, board_palette(), max_bytes):
                return gif
    raise ValueError(f"No replay fits in {max_bytes} bytes.")


def _renditions(game: Game, labels: ReplayLabels) -> Iterator[Callable[[], Iterator[Frame]]]:
    """Yield the ways to show a game: with its hops, and then as fewer and fewer stills."""
    turns, legs = len(game.turns), sum(len(turn.path) - 1 for turn in game.turns)
    allowed = [frames for frames, most in _MAX_LEGS_BY_FRAMES_PER_LEG.items() if legs <= most]
    if allowed and turns <= _MAX_HOPPING_TURNS:
        yield partial(hopping_frames, game, labels, max(allowed))
    stills = min(turns, _MAX_STILLS)
    while stills:
        yield partial(still_frames, game, labels, ceil(turns / stills))
        stills //= 2
