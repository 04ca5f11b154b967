"""A podium, with the names of the first three places on it."""

from collections.abc import Sequence
from math import cos, sin, tau
from random import Random
from typing import NamedTuple

from PIL import Image

from render.chart import draw_bar
from render.geometry import WIDTH, Box, regular
from render.lettering import TextStyle, write
from render.names import fitted_name
from render.palette import to_png
from render.pen import Pen, draw_in_strips, stamp
from render.theme import BACKDROP, CORAL, INK, MINT, SKY, WHITE, Colour, mix
from render.typeface import Weight

_HEIGHT, _FLOOR = 520, 496
_STEP_WIDTH, _STEP_GAP = 248, 10
_TEXT_ROOM, _NAME_LINE = 232, 44
_MAX_NAME_LINES = 4
_SMALLEST_NAME_SCALE = 0.75
_GOLD, _SILVER, _BRONZE = (255, 205, 64), (204, 214, 236), (226, 150, 98)
_NAME = TextStyle(38, WHITE, Weight.BOLD)
_CONFETTI = 70


class PodiumStep(NamedTuple):
    place: int
    """1, 2 or 3."""
    names: Sequence[str]
    score: str


class _Stand(NamedTuple):
    column: int
    height: int
    colour: Colour


_STANDS = {1: _Stand(0, 230, _GOLD), 2: _Stand(-1, 180, _SILVER), 3: _Stand(1, 140, _BRONZE)}


def podium_png(steps: Sequence[PodiumStep]) -> bytes:
    """Draw the podium. After a tie, the next step is left empty."""
    picture = draw_in_strips((WIDTH, _HEIGHT), _draw_confetti, zoom=3, ground=BACKDROP)
    taken = {step.place: step for step in steps}
    for place, stand in _STANDS.items():
        _draw_stand(picture, place, stand, taken.get(place))
    return to_png(picture)


def _draw_stand(picture: Image.Image, place: int, stand: _Stand, step: PodiumStep | None) -> None:
    middle = WIDTH // 2 + stand.column * (_STEP_WIDTH + _STEP_GAP)
    top, half = _FLOOR - stand.height, _STEP_WIDTH // 2
    colour = stand.colour if step else mix(BACKDROP, stand.colour, 0.15)
    draw_bar(picture, Box(middle - half, top, middle + half, _FLOOR), mix(colour, INK, 0.25), 16)
    draw_bar(picture, Box(middle - half, top, middle + half, _FLOOR - 12), colour, 16)
    if step is None:
        return
    centre = (top + _FLOOR - 12) / 2
    write(picture, (middle, centre - 20), str(place), TextStyle(68, INK, Weight.BOLD), "centre")
    write(picture, (middle, centre + 36), step.score, TextStyle(32, INK), "centre", room=2 * half)

    names = list(step.names)
    if len(names) > _MAX_NAME_LINES:
        names[_MAX_NAME_LINES - 1 :] = [f"+{len(names) - _MAX_NAME_LINES + 1}"]
    for line, name in enumerate(reversed(names)):
        text = fitted_name(name, _NAME, room=_TEXT_ROOM / _SMALLEST_NAME_SCALE)
        at = middle, top - 32 - line * _NAME_LINE
        write(picture, at, text, _NAME, "centre", room=_TEXT_ROOM)
    if place == 1:
        stamp(picture, _star(), (middle, top - 44 - len(names) * _NAME_LINE))


def _star() -> Image.Image:
    pen = Pen.centred(84)
    pen.polygon(regular(5, 35, 16), _GOLD, grow=3)
    return pen.finish()


def _draw_confetti(pen: Pen) -> None:
    random = Random(0)
    for _ in range(_CONFETTI):
        x, y, angle = (
            random.uniform(0, WIDTH),
            random.triangular(0, _HEIGHT / 2, 0),
            random.uniform(0, tau),
        )
        colour = mix(random.choice([_GOLD, SKY, MINT, CORAL]), BACKDROP, 0.25 + y / _HEIGHT * 1.3)
        pen.line([(x, y), (x + 12 * cos(angle), y + 12 * sin(angle))], 6, colour)
