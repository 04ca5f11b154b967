"""A board made of characters, for where there can be no picture."""

from engine.checkers.board import GRID, NAMES, ROWS, Corner, Hole
from render.checkers.board import Scene
from render.theme import LOOKS


def board_text(scene: Scene) -> str:
    """27 characters wide, which a phone shows without wrapping."""
    return "\n".join(
        f"{NAMES[row[0]][0]} {' ' * GRID[row[0]][1]}{' '.join(_cell(scene, hole) for hole in row)}"
        for row in ROWS
    )


def initial(player: Corner) -> str:
    return LOOKS[player].name[0].lower()


def _cell(scene: Scene, hole: Hole) -> str:
    if hole == scene.picked or hole in scene.suggestion[:1]:
        return "@"
    if hole in scene.suggestion[-1:]:
        return "*"
    player = scene.position.cells[hole]
    return scene.marks.get(hole) or (initial(player) if player else "·")
