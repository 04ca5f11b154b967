from io import BytesIO

import numpy as np
from PIL import Image

from render.canvas import Canvas
from render.palette import palette_of
from render.pen import stamp
from render.theme import PANEL, SKY


def test_sprites_are_blended_as_pillow_would_even_over_the_edges():
    sprite, ground = Image.new("RGBA", (21, 16), SKY), Image.new("RGB", (60, 40), PANEL)
    sprite.putalpha(Image.radial_gradient("L").resize(sprite.size).point(lambda level: 2 * level))
    pieces = [(sprite, (x, y)) for x in (-30, 2, 30, 58, 90) for y in (-30, 1, 20, 39, 70)]
    expected = ground.copy()
    for piece in pieces:
        stamp(expected, *piece)
    drawn = Image.open(BytesIO(Canvas.of(ground, palette_of(expected)).png_with(pieces)))
    assert np.abs(np.asarray(drawn.convert("RGB"), int) - expected).max() <= 12
