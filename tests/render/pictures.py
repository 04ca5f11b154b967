"""Seeded games to draw, and ways to look at what was drawn."""

from functools import cache
from io import BytesIO
from random import Random

import numpy as np
from PIL import Image

from engine.checkers.baselines import greedy
from engine.checkers.game import Game
from engine.checkers.rules import Corners, Position


@cache
def played(players, turns, corners=Corners.OPEN):
    random, game = Random(1), Game.begin(Position.start(players, corners))
    while len(game.turns) < turns and not game.outcome:
        game = game.play(greedy(game.position, random))
    return game


def pixels(png):
    """Decode a picture, which must be of the size that every picture has to be."""
    picture = Image.open(BytesIO(png), formats=["PNG"])
    assert picture.width == 816
    assert len(png) <= 150_000
    return np.asarray(picture.convert("RGB"), np.int16)


def where(picture, colour, tolerance=12):
    return (np.abs(picture - np.array(colour, np.int16)) <= tolerance).all(axis=-1)


def runs(line):
    """The start and the length of each stretch of `True`."""
    edges = np.flatnonzero(np.diff(line, prepend=False, append=False))
    return [(int(start), int(end - start)) for start, end in edges.reshape(-1, 2)]
