"""The podium, and names that the font cannot draw."""

from io import BytesIO

from PIL import Image

from render.podium import PodiumStep, podium_png


def drawn(*names):
    return podium_png([PodiumStep(1, names, "10 pts")])


def test_only_what_the_font_has_is_drawn_of_a_name():
    assert drawn("Ёжик 🦔") == drawn("Ёжик") != drawn("Ежик")
    assert drawn("𝓩𝓸𝓮") == drawn("Zoe")
    assert drawn("李雷") == drawn("•••")


def test_long_names_and_large_ties_keep_to_their_own_step():
    picture = Image.open(BytesIO(drawn(*["W" * 32] * 9))).convert("L")
    left, top, right, bottom = picture.point(lambda level: 255 * (level > 240)).getbbox()
    assert 284 <= left < right <= 532
    assert 0 < top < bottom < 266
