"""A board made of characters, for where there can be no picture."""

from collections.abc import Mapping

from engine.checkers.board import GRID, NAMES, ROWS, Corner, Hole
from render.checkers.board import Scene


def board_text(scene: Scene, characters: Mapping[Corner, str]) -> str:
    """27 characters wide, which a phone shows without wrapping. Each player has a character."""
    return "\n".join(
        f"{NAMES[row[0]][0]} {' ' * GRID[row[0]][1]}"
        + " ".join(_cell(scene, characters, hole) for hole in row)
        for row in ROWS
    )


def _cell(scene: Scene, characters: Mapping[Corner, str], hole: Hole) -> str:
    if hole == scene.picked or hole in scene.suggestion[:1]:
        return "@"
    if hole in scene.suggestion[-1:]:
        return "*"
    player = scene.position.cells[hole]
    return scene.marks.get(hole) or (characters[player] if player else "·")
