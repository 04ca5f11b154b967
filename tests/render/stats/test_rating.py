import numpy as np
import pytest

from render.stats.rating import RatingLabels, rating_png
from render.theme import BACKDROP, SKY
from tests.render.pictures import pixels, where

LABELS = RatingLabels("Rating", "1 Jan 2026", "2 Jan 2026", "{:.0f}".format)


@pytest.mark.parametrize(
    ("ratings", "slope"), [([1300, 1300], 0), ([1300, 1100], -1), (range(900, 2100, 6), 1)]
)
def test_the_line_goes_the_way_that_the_rating_did_and_stays_inside(ratings, slope):
    picture = pixels(rating_png(ratings, LABELS))
    first, last = (np.flatnonzero(where(picture[:, x], SKY)).mean() for x in (200, 600))
    assert np.sign(first - last) == slope
    assert where(picture[:, -20:], BACKDROP).all()
