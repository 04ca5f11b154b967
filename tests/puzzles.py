"""Solving a checkers puzzle from what its card shows."""

import re

from engine.checkers import puzzles
from engine.checkers.puzzles import moving_again
from harness.messages import text
from tests.checkers import tap


def puzzle_on(card):
    return puzzles.puzzle(int(re.search(r"Puzzle (\d+)", text(card))[1]))


async def tap_line(world, person, card, line):
    for move in line:
        card = await tap(world, person, card, move)
    return card


def bad_line(puzzle):
    position, line = puzzle.position, []
    for _ in range(puzzle.moves):
        line.append(min(position.legal_moves(), key=position.advance))
        position = moving_again(position, line[-1])
    return line


def leave_only(world, person, *numbers):
    """Count every other puzzle as given, in order."""
    world.sql(
        """WITH numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < ?)
            REPLACE INTO puzzle_attempts SELECT ?, n, n, '{}' FROM numbers
            WHERE n NOT IN (SELECT value FROM json_each(?))""",
        len(puzzles.numbers()),
        person.id,
        str(list(numbers)),
    )
