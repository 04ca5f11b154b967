import pytest

from render.daily.results import PuzzleRows, ScoreRow, Tone, results_png
from render.lettering import VALUE, text_width
from render.names import fitted_name
from render.theme import BACKDROP, YELLOW
from tests.render.pictures import pixels, runs, where


def drawn(count):
    names = tuple(f"player{number}" for number in range(count))
    rows = (ScoreRow("4 guesses", Tone.BEST, names, str(count)),)
    return pixels(results_png("1 Jan 2026", "", [PuzzleRows("Number", "", rows)]))


def chips(picture):
    """Count the yellow boxes, by a line just inside the top of each line of them."""
    yellow = where(picture[:, 250:], YELLOW)
    return sum(len(runs(yellow[top + 2])) for top, _height in runs(yellow.any(axis=1)))


@pytest.mark.parametrize("count", [1, 3, 58, 250])
def test_everyone_has_a_chip_inside_the_picture(count):
    picture = drawn(count)
    assert chips(picture) == count
    assert where(picture[:, -20:], BACKDROP).all()
    assert where(picture[-20:], BACKDROP).all()


def test_thousands_become_a_bar():
    picture = drawn(5000)
    assert (chips(picture), len(picture) < 300) == (1, True)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("𝓛𝓾𝓷𝓪 🌙", "Luna"),
        ("Nguyễn", "Nguyen"),
        ("Zoë\nЁж", "Zoë Ёж"),
        ("\N{RIGHT-TO-LEFT OVERRIDE}ab", "ab"),
        ("太郎", "•••"),
    ],
)
def test_a_name_keeps_what_the_font_can_draw(name, written):
    assert fitted_name(name, VALUE, room=500) == written


def test_a_long_name_is_shortened_to_fit():
    short = fitted_name("W" * 32, VALUE, room=200)
    assert (short[-2:], text_width(short, VALUE) <= 200) == ("W…", True)
