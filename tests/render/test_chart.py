from itertools import pairwise

import pytest

from render.chart import Scale, spread


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [(-1.2, 1.2, [-1, 0, 1]), (-13, 4, [-10, -5, 0]), (1, 830, [200, 400, 600, 800])],
)
def test_ticks_are_round_numbers_within_the_scale(low, high, ticks):
    assert list(Scale(low, high, 0, 1).ticks(7)) == ticks


@pytest.mark.parametrize("wishes", [[50, 50, 50], [100, 99, 98], [-5, 0, 200]])
def test_spread_labels_keep_their_distance_and_their_bounds(wishes):
    places = sorted(spread(wishes, 30, 0, 100))
    assert 0 <= places[0] < places[-1] <= 100
    assert all(later - earlier >= 30 for earlier, later in pairwise(places))


def test_labels_with_room_stay_where_they_are():
    assert spread([90, 10, 50], 30, 0, 100) == [90, 10, 50]
