from itertools import combinations, product

import numpy as np
import pytest
from PIL import Image

from render.checkers import sprites
from render.checkers.looks import LOOKS
from render.theme import SUNKEN, SURFACE, YELLOW
from tests.render.vision import VISIONS, ciede2000, distance

CLEARLY_APART = 15
COLOURS = [look.colour for look in LOOKS.values()]


def test_the_measure_matches_published_values():
    assert ciede2000((50, 2.6772, -79.7751), (50, 0, -82.7485)) == pytest.approx(2.0425, abs=1e-4)
    assert ciede2000((50, 2.5, 0), (73, 25, -18)) == pytest.approx(27.1492, abs=1e-4)


def test_the_measure_catches_a_red_and_a_green_that_are_confused():
    red, green = (200, 60, 40), (90, 140, 40)
    assert distance(red, green, "deuteranopia") < 5 < 50 < distance(red, green, "normal")


@pytest.mark.parametrize("vision", VISIONS)
def test_colours_stay_apart_from_each_other_the_marked_holes_and_the_board(vision):
    for pair in [*combinations(COLOURS, 2), *product(COLOURS, (YELLOW, SURFACE, SUNKEN))]:
        assert distance(*pair, vision) >= CLEARLY_APART, pair


def test_symbols_differ_in_shape_at_the_size_of_a_phone():
    def shape(player):
        small = sprites.marble(player).convert("RGB").resize((21, 21), Image.Resampling.LANCZOS)
        face, look = np.asarray(small, int)[5:16, 5:16], LOOKS[player]
        return np.abs(face - look.ink).sum(axis=2) < np.abs(face - look.colour).sum(axis=2)

    for one, other in combinations(map(shape, LOOKS), 2):
        assert (one ^ other).sum() >= 0.25 * (one | other).sum()
