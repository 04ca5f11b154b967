import pytest

from render.lettering import VALUE
from render.stats.histogram import guess_counts_png
from render.theme import BACKDROP, SKY, YELLOW
from tests.render.labels import HISTOGRAM
from tests.render.pictures import pixels, reads, runs, where


def bars(picture):
    """Each bar's length, from the top."""
    widths = (where(picture, SKY) | where(picture, YELLOW)).sum(axis=1)
    return [widths[top + height // 2] for top, height in runs(widths > 0)]


def test_bars_are_in_proportion_and_a_count_that_never_came_keeps_its_row():
    picture = pixels(guess_counts_png({6: 50, 3: 25, 4: 100}, HISTOGRAM))
    three, four, six = bars(picture)
    assert (three / four, six / four) == pytest.approx((0.25, 0.5), abs=0.01)
    assert len(picture) == len(pixels(guess_counts_png(dict.fromkeys(range(3, 7), 1), HISTOGRAM)))


def test_a_single_win_shows_beside_a_hundred_thousand():
    picture = pixels(guess_counts_png({4: 100_000, 5: 1}, HISTOGRAM))
    assert bars(picture)[1] >= 4
    assert where(picture[:, -20:], BACKDROP).all()


def test_the_tail_is_pooled_into_one_row():
    picture = pixels(guess_counts_png({4: 60, 5: 40, 30: 10, 400: 5}, HISTOGRAM))
    four, _, tail = bars(picture)
    assert tail / four == pytest.approx(0.25, abs=0.01)
    assert reads(picture[-70:, :100], "6+", VALUE, BACKDROP)
    assert not reads(picture[-70:, :100], "7+", VALUE, BACKDROP)


def test_wins_spread_over_hundreds_of_counts_are_grouped_and_none_is_lost():
    lengths = bars(pixels(guess_counts_png(dict.fromkeys(range(1, 361), 1000), HISTOGRAM)))
    assert len(lengths) == 10
    assert len(set(lengths[:9])) == 1
    assert 30 * sum(lengths) / lengths[0] == pytest.approx(360, rel=0.01)
