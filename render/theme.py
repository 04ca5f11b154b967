"""Colours, and how each player looks."""

from typing import NamedTuple, TypeAlias

from engine.checkers.board import Corner

Colour: TypeAlias = tuple[int, int, int]

BACKDROP: Colour = (20, 24, 40)
PANEL: Colour = (38, 45, 72)
PLATE: Colour = (48, 56, 88)
RIM: Colour = (88, 97, 140)
PIT: Colour = (25, 28, 45)
FAINT: Colour = (164, 174, 212)
INK: Colour = (14, 16, 26)
WHITE: Colour = (255, 255, 255)
YELLOW: Colour = (255, 228, 56)
SKY: Colour = (98, 194, 255)
CORAL: Colour = (255, 128, 112)


class Look(NamedTuple):
    name: str
    colour: Colour
    ink: Colour
    """For the symbol or the mark on a marble."""
    symbol: str
    emoji: str

    @property
    def line_colour(self) -> Colour:
        """Paler than the marble, because a thin line needs more contrast."""
        return mix(self.colour, WHITE, 0.35)


LOOKS: dict[Corner, Look] = {
    1: Look("Blue", SKY, INK, "★", "🔵"),
    2: Look("Green", (16, 142, 104), WHITE, "▲", "🟢"),
    3: Look("White", (240, 240, 246), INK, "■", "⚪"),
    4: Look("Red", (188, 18, 32), WHITE, "◆", "🔴"),
    5: Look("Purple", (134, 52, 240), WHITE, "○", "🟣"),
    6: Look("Orange", (252, 122, 20), INK, "✚", "🟠"),
}


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
