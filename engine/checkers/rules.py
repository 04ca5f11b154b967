"""A position, and the moves that it allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple, Self

from engine.checkers.board import (
    FOREIGN,
    GOAL,
    HOLES,
    HOME,
    HOPS,
    NAMES,
    NEIGHBOURS,
    SEATING,
    STEPS_TO_GOAL,
    Corner,
    Hole,
)
from engine.errors import Refusal

EMPTY = 0
_STEPS_IN_A_FULL_GOAL = 20
_IN_GOAL = {player: itemgetter(*goal) for player, goal in GOAL.items()}


class IllegalMove(Refusal):
    """A well-written move that the position does not allow."""


class Corners(StrEnum):
    """What a marble may do in the four corners that are neither its home nor its goal."""

    OPEN = "open"
    PASS = "pass"
    CLOSED = "closed"


class Move(NamedTuple):
    """A move is its two ends: different chains of hops between them are the same move."""

    start: Hole
    end: Hole

    def __str__(self) -> str:
        return f"{NAMES[self.start]}-{NAMES[self.end]}"


@dataclass(frozen=True, slots=True)
class Position:
    cells: bytes
    """For each hole, the home corner of the marble in it, or `EMPTY`."""
    players: tuple[Corner, ...]
    turn: Corner
    corners: Corners = Corners.OPEN

    @classmethod
    def start(cls, players: int = 2, corners: Corners = Corners.OPEN, first: Corner = 1) -> Self:
        cells = bytearray(len(HOLES))
        for corner in SEATING[players]:
            for hole in HOME[corner]:
                cells[hole] = corner
        return cls(bytes(cells), SEATING[players], first, corners)

    def marbles(self, player: Corner) -> Iterator[Hole]:
        hole = -1
        while (hole := self.cells.find(player, hole + 1)) >= 0:
            yield hole

    def distance(self, player: Corner) -> int:
        """Count the steps left to go: 120 at the start, 0 with every marble in."""
        steps = STEPS_TO_GOAL[player]
        return sum(steps[hole] for hole in self.marbles(player)) - _STEPS_IN_A_FULL_GOAL

    def advance(self, move: Move) -> int:
        """Say how much a move lowers the mover's distance."""
        steps = STEPS_TO_GOAL[self.turn]
        return steps[move.start] - steps[move.end]

    def has_won(self, player: Corner) -> bool:
        """A full goal wins with one marble of one's own in it, so nobody can block by sitting."""
        owners = _IN_GOAL[player](self.cells)
        return EMPTY not in owners and player in owners

    def paths_from(self, start: Hole) -> dict[Hole, tuple[Hole, ...]]:
        """Map each hole that the marble on `start` can reach to its shortest path there."""
        cells = self.cells
        foreign = FOREIGN[cells[start]]
        no_entry = foreign if self.corners is Corners.CLOSED else ()
        no_stopping = foreign if self.corners is not Corners.OPEN else ()

        paths: dict[Hole, tuple[Hole, ...]] = {}
        chains: list[tuple[Hole, ...]] = [(start,)]
        for chain in chains:
            for over, landing in HOPS[chain[-1]]:
                is_free = not cells[landing] and landing not in no_entry
                if cells[over] and is_free and landing not in paths:
                    paths[landing] = (*chain, landing)
                    chains.append(paths[landing])
        paths.update((hole, (start, hole)) for hole in NEIGHBOURS[start] if not cells[hole])
        return {end: path for end, path in paths.items() if end not in no_stopping}

    def legal_moves(self) -> Iterator[Move]:
        for start in self.marbles(self.turn):
            for end in self.paths_from(start):
                yield Move(start, end)

    def can_move(self) -> bool:
        """Look for a plain step first, which nearly always settles it."""
        foreign = FOREIGN[self.turn]
        for start in self.marbles(self.turn):
            for end in NEIGHBOURS[start]:
                if not self.cells[end] and end not in foreign:
                    return True
        return any(self.legal_moves())

    def after(self, move: Move) -> "Position":
        """Make a move that is known to be legal."""
        cells = bytearray(self.cells)
        cells[move.start], cells[move.end] = EMPTY, self.turn
        return Position(bytes(cells), self.players, self._next_player(), self.corners)

    def after_pass(self) -> "Position":
        return Position(self.cells, self.players, self._next_player(), self.corners)

    def checked_path(self, holes: Sequence[Hole]) -> tuple[Hole, ...]:
        """Give the full path of a move known by its ends or by every hole on the way.

        Raises `IllegalMove`, saying why, if the player to move cannot make it.
        """
        start, end = holes[0], holes[-1]
        if self.cells[start] == EMPTY:
            raise IllegalMove("There is no marble on {hole}.", hole=NAMES[start])
        if self.cells[start] != self.turn:
            raise IllegalMove("The marble on {hole} isn't yours.", hole=NAMES[start])
        if start == end:
            raise IllegalMove("A marble can't end its move where it began.")
        if self.cells[end] != EMPTY:
            raise IllegalMove("There is already a marble on {hole}.", hole=NAMES[end])
        if self.corners is not Corners.OPEN and end in FOREIGN[self.turn]:
            raise IllegalMove(
                "{hole} is in a side corner, and in this game marbles can't stop there.",
                hole=NAMES[end],
            )
        if len(holes) > 2:
            self._check_hops(holes)
            return tuple(holes)
        path = (start, end) if end in NEIGHBOURS[start] else self.paths_from(start).get(end)
        if path is None:
            raise IllegalMove(
                "{start} can't reach {end}: it isn't one step away, "
                "and no chain of hops leads there.",
                start=NAMES[start],
                end=NAMES[end],
            )
        return path

    def _check_hops(self, chain: Sequence[Hole]) -> None:
        for here, there in pairwise(chain):
            hop = Move(here, there)
            over = next((over for over, landing in HOPS[here] if landing == there), None)
            if over is None:
                raise IllegalMove(
                    "{hop} isn't a hop, and a chain is made of hops alone.", hop=str(hop)
                )
            if self.cells[over] == EMPTY:
                raise IllegalMove(
                    "{hop} has no marble to hop over on {hole}.", hop=str(hop), hole=NAMES[over]
                )
            if self.cells[there] != EMPTY and there != chain[0]:
                raise IllegalMove("There is already a marble on {hole}.", hole=NAMES[there])
            if self.corners is Corners.CLOSED and there in FOREIGN[self.turn]:
                raise IllegalMove(
                    "{hole} is in a side corner, closed in this game.", hole=NAMES[there]
                )

    def _next_player(self) -> Corner:
        return self.players[(self.players.index(self.turn) + 1) % len(self.players)]
