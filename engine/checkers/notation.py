"""Moves and positions as text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from string import ascii_lowercase

from engine.checkers.board import (
    HOLE_NAMED,
    HOMES,
    NAMES,
    ROW_LENGTHS,
    ROWS,
    SEATING,
    Hole,
)
from engine.checkers.rules import EMPTY, Position
from engine.checkers.ruleset import DEFAULT_RULES, Ruleset
from engine.errors import ProtocolError, Refusal

_HOLE = re.compile(r"([a-z]) ?([0-9]{1,2})(?![0-9])")
_FILLER = re.compile(r"from|to|[\W_]")
_POSITION = re.compile(r"([.1-6/]+) +([1-6])")


class BadNotation(Refusal):
    """Text that is not a move at all."""


class BadPosition(ProtocolError):
    """Text that is not a position at all."""


def read_path(text: str) -> tuple[Hole, ...]:
    """Read `o1-m7`, `O1 to M7`, `o1m7` or a whole path as the holes that it names."""
    text = unicodedata.normalize("NFKC", text).casefold()
    named = _HOLE.findall(text)
    if len(named) < 2 or _FILLER.sub("", _HOLE.sub("", text)):
        raise BadNotation("Write a move as the hole it starts in and the one it ends in: `o1-m7`.")
    return tuple(_read_hole(row, int(place)) for row, place in named)


def _read_hole(row: str, place: int) -> Hole:
    name = f"{row}{place}"
    if name in HOLE_NAMED:
        return HOLE_NAMED[name]
    index = ascii_lowercase.index(row)
    if index >= len(ROWS):
        raise BadNotation("There is no hole {hole}: the rows run from a to q.", hole=name)
    raise BadNotation(
        "There is no hole {hole}: row {row} ends at {last}.",
        hole=name,
        row=row,
        last=NAMES[ROWS[index][-1]],
    )


def write_path(path: Iterable[Hole]) -> str:
    return "-".join(NAMES[hole] for hole in path)


def read_whole_path(text: str) -> tuple[Hole, ...]:
    """Read back what `write_path` wrote, and nothing else."""
    return tuple(map(HOLE_NAMED.__getitem__, text.split("-")))


def read_position(text: str, rules: Ruleset = DEFAULT_RULES) -> Position:
    """Read the rows from the top, joined by `/`, then a space and the corner to move.

    The number of marbles a side is the text's, whatever `rules` says.
    """
    match = _POSITION.fullmatch(text.strip())
    if not match:
        raise BadPosition(
            "A position is 17 rows of `.` and the digits 1 to 6, joined by `/`, "
            "then a space and the corner to move."
        )
    rows, turn = match[1].split("/"), int(match[2])
    if tuple(map(len, rows)) != ROW_LENGTHS:
        raise BadPosition(f"The rows must hold {', '.join(map(str, ROW_LENGTHS))} holes.")
    cells = bytes(EMPTY if mark == "." else int(mark) for mark in "".join(rows))
    players = tuple(sorted(set(cells) - {EMPTY}))
    if players not in SEATING.values():
        seatings = "; ".join(" ".join(map(str, seating)) for seating in SEATING.values())
        raise BadPosition(f"The marbles must be those of one of these sets of corners: {seatings}.")
    marbles = min(HOMES, key=lambda usual: abs(usual - cells.count(players[0])))
    for player in players:
        if (count := cells.count(player)) != marbles:
            raise BadPosition(f"Corner {player} has {count} marbles, not {marbles}.")
    if turn not in players:
        raise BadPosition(f"Corner {turn} is to move, but has no marbles.")
    rules = replace(rules, marbles=marbles)
    rules.check_seats(len(players))
    return Position(cells, players, turn, rules)


def write_position(position: Position) -> str:
    rows = ("".join(str(position.cells[hole] or ".") for hole in row) for row in ROWS)
    return f"{'/'.join(rows)} {position.turn}"
