"""The colours that all pictures share."""

from typing import TypeAlias

Colour: TypeAlias = tuple[int, int, int]

BACKDROP: Colour = (20, 24, 40)
PANEL: Colour = (38, 45, 72)
SURFACE: Colour = (48, 56, 88)
RIM: Colour = (88, 97, 140)
SUNKEN: Colour = (25, 28, 45)
FAINT: Colour = (164, 174, 212)
INK: Colour = (14, 16, 26)
WHITE: Colour = (255, 255, 255)
YELLOW: Colour = (255, 228, 56)
SKY: Colour = (98, 194, 255)
MINT: Colour = (128, 230, 170)
CORAL: Colour = (255, 128, 112)


def mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
