"""Playing checkers as a person does: by reading the board and pressing its buttons."""

import re

from engine.checkers.board import NAMES
from engine.checkers.game import Game
from engine.checkers.notation import read_path
from engine.checkers.rules import Position
from tests.world import alt_text, buttons


def replay(world, start=None):
    return Game.begin(start or Position.start(), map(read_path, world.moves()))


def mark_of(message, hole):
    """The mark that the picture puts on a hole, as its alt text tells."""
    return re.search(rf"[:,] (\w) {NAMES[hole]}\b", alt_text(message))[1]


async def tap(world, person, board, move):
    holes = await world.press(person, board, mark_of(board, move[0]))
    mark = mark_of(holes, move[-1])
    while mark not in buttons(holes):
        holes = await world.press(person, holes, "More")
    return await world.press(person, holes, mark)


def write_moves(world, moves):
    """Put moves straight into the newest game, as if the bot had died before showing them."""
    for number, move in enumerate(moves, start=len(world.moves()) + 1):
        world.sql("INSERT INTO moves SELECT max(id), ?, NULL, ? FROM games", number, str(move))
    world.sql(
        "UPDATE games SET revision = revision + ? WHERE id = (SELECT max(id) FROM games)",
        len(moves),
    )
