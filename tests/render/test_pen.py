import numpy as np

from render.pen import Pen, draw_in_strips
from render.theme import BACKDROP, SKY, WHITE

SIZE = (120, 400)


def draw(pen):
    pen.line([(5, 5), (40, 395)], 6, SKY)
    for y in range(0, 420, 37):
        pen.text((80, y), "Qg8", 25, WHITE)


def test_strips_join_up_into_the_picture_that_one_sheet_gives():
    whole = Pen(SIZE, zoom=3, ground=BACKDROP)
    draw(whole)
    in_strips = draw_in_strips(SIZE, draw, zoom=3, ground=BACKDROP)
    assert np.abs(np.asarray(in_strips, int) - whole.finish()).max() <= 40
