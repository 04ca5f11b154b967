"""A position, and the moves that it allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from engine.checkers.board import (
    FOREIGN,
    HOLES,
    HOPS,
    NAMES,
    NEIGHBOURS,
    RAYS,
    SEATING,
    STEPS_TO_GOAL,
    Corner,
    Hole,
    holes_between,
)
from engine.checkers.ruleset import DEFAULT_RULES, Corners, Finish, Jumps, Ruleset
from engine.errors import Refusal

EMPTY = 0
STEPS_IN_A_FULL_GOAL = {10: 20, 15: 40}
"""By the number of marbles a side."""


class IllegalMove(Refusal):
    """A well-written move that the position does not allow."""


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
    rules: Ruleset = DEFAULT_RULES
    finished: tuple[Corner, ...] = ()
    """Under `finish: all`, those who have a place, first place first. They have no moves."""

    @classmethod
    def start(cls, players: int = 2, rules: Ruleset = DEFAULT_RULES, first: Corner = 1) -> Self:
        """Set up a game. Raises `Refusal` if the rules do not allow so many players."""
        rules.check_seats(players)
        cells = bytearray(len(HOLES))
        for corner in SEATING[players]:
            for hole in rules.home(corner):
                cells[hole] = corner
        return cls(bytes(cells), SEATING[players], first, rules)

    @property
    def playing(self) -> tuple[Corner, ...]:
        """Those who have no place yet."""
        return tuple(player for player in self.players if player not in self.finished)

    def marbles(self, player: Corner) -> Iterator[Hole]:
        hole = -1
        while (hole := self.cells.find(player, hole + 1)) >= 0:
            yield hole

    def distance(self, player: Corner) -> int:
        """Count the steps left to go: 120 at the start (160 with 15 marbles), 0 with all in."""
        steps, least = STEPS_TO_GOAL[player], STEPS_IN_A_FULL_GOAL[self.rules.marbles]
        return sum(steps[hole] for hole in self.marbles(player)) - least

    def advance(self, move: Move) -> int:
        """Say how much a move lowers the mover's distance."""
        steps = STEPS_TO_GOAL[self.turn]
        return steps[move.start] - steps[move.end]

    def has_won(self, player: Corner) -> bool:
        """Check for a full goal. One own marble in it is enough, so nobody can block it."""
        owners = [self.cells[hole] for hole in self.rules.goal(player)]
        return EMPTY not in owners and player in owners

    def winners(self, mover: Corner) -> list[Corner]:
        """List those who have won and have no place yet, in turn order from whoever just moved."""
        return sorted(filter(self.has_won, self.playing), key=lambda player: (player - mover) % 6)

    def with_places(self, mover: Corner) -> "Position":
        """Give the next places to the `winners`, under `finish: all`."""
        if self.rules.finish is Finish.ALL and (winners := self.winners(mover)):
            return replace(self, finished=(*self.finished, *winners))
        return self

    def paths_from(self, start: Hole) -> dict[Hole, tuple[Hole, ...]]:
        """Map each hole that the marble on `start` can reach to its shortest path there."""
        cells, corners, is_long = self.cells, self.rules.corners, self.rules.jumps is Jumps.LONG
        foreign = FOREIGN[cells[start]]
        no_entry = foreign if corners is Corners.CLOSED else ()
        no_stopping = foreign if corners is not Corners.OPEN else ()

        paths: dict[Hole, tuple[Hole, ...]] = {}
        chains: list[tuple[Hole, ...]] = [(start,)]
        for chain in chains:
            for over, landing in self._long_hops(chain) if is_long else HOPS[chain[-1]]:
                is_free = not cells[landing] and landing not in no_entry
                if cells[over] and is_free and landing not in paths:
                    paths[landing] = (*chain, landing)
                    chains.append(paths[landing])
        paths.update((hole, (start, hole)) for hole in NEIGHBOURS[start] if not cells[hole])
        return {end: path for end, path in paths.items() if end not in no_stopping}

    def legal_moves(self) -> Iterator[Move]:
        if self.turn in self.finished:
            return
        for start in self.marbles(self.turn):
            for end in self.paths_from(start):
                yield Move(start, end)

    def can_move(self) -> bool:
        return any(self.legal_moves())

    def after(self, move: Move) -> "Position":
        """Make a move that is known to be legal."""
        cells = bytearray(self.cells)
        cells[move.start], cells[move.end] = EMPTY, self.turn
        return self._next_turn(bytes(cells)).with_places(self.turn)

    def after_pass(self) -> "Position":
        return self._next_turn(self.cells)

    def checked_path(self, holes: Sequence[Hole]) -> tuple[Hole, ...]:
        """Return the full path of a move known by its ends or by every hole on the way.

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
        if self.rules.corners is not Corners.OPEN and end in FOREIGN[self.turn]:
            raise IllegalMove(
                "{hole} is in a side corner, and in this game marbles can't stop there.",
                hole=NAMES[end],
            )
        if len(holes) > 2:
            self._check_hops(holes)
            return tuple(holes)
        path = (start, end) if end in NEIGHBOURS[start] else self.paths_from(start).get(end)
        if path is None:
            self._check_long_jump(Move(start, end), self._marbles_between(start, end, start))
            raise IllegalMove(
                "{start} can't reach {end}: it isn't one step away, "
                "and no chain of hops leads there.",
                start=NAMES[start],
                end=NAMES[end],
            )
        return path

    def _long_hops(self, chain: Sequence[Hole]) -> Iterator[tuple[Hole, Hole]]:
        """Return what `HOPS` would from a chain's end: over the first marble in each clear line."""
        cells, start = self.cells, chain[0]
        for ray in RAYS[chain[-1]]:
            for gap in range(len(ray) // 2):
                if cells[over := ray[gap]] and over != start:
                    if all(not cells[hole] or hole == start for hole in ray[gap + 1 : 2 * gap + 1]):
                        yield over, ray[2 * gap + 1]
                    break

    def _marbles_between(self, here: Hole, there: Hole, vacated: Hole) -> list[Hole]:
        return [hole for hole in holes_between(here, there) if self.cells[hole] and hole != vacated]

    def _check_long_jump(self, hop: Move, passed: Sequence[Hole]) -> None:
        """Say what is wrong with a jump in a straight line over the marbles in `passed`, if any."""
        line = holes_between(*hop)
        is_halfway = len(passed) == 1 and 2 * line.index(passed[0]) + 1 == len(line)
        if self.rules.jumps is Jumps.ADJACENT:
            if is_halfway and len(line) > 1:
                raise IllegalMove(
                    "{hop} is a long jump, and this game is played without them.", hop=str(hop)
                )
        elif len(passed) > 1:
            raise IllegalMove(
                "{hop} passes the marbles on {one} and {other}, and a hop passes over only one.",
                hop=str(hop),
                one=NAMES[passed[0]],
                other=NAMES[passed[1]],
            )
        elif passed and not is_halfway:
            raise IllegalMove(
                "{hop} isn't a long jump: the marble on {hole} would have to be exactly halfway.",
                hop=str(hop),
                hole=NAMES[passed[0]],
            )

    def _check_hops(self, chain: Sequence[Hole]) -> None:
        for here, there in pairwise(chain):
            hop, line = Move(here, there), holes_between(here, there)
            passed = self._marbles_between(here, there, vacated=chain[0])
            self._check_long_jump(hop, passed)
            if len(line) % 2 == 0 or (len(line) > 1 and self.rules.jumps is Jumps.ADJACENT):
                raise IllegalMove(
                    "{hop} isn't a hop, and every part of a chain must be one.", hop=str(hop)
                )
            if not passed:
                raise IllegalMove(
                    "{hop} has no marble to hop over on {hole}.",
                    hop=str(hop),
                    hole=NAMES[line[len(line) // 2]],
                )
            if self.cells[there] != EMPTY and there != chain[0]:
                raise IllegalMove("There is already a marble on {hole}.", hole=NAMES[there])
            if self.rules.corners is Corners.CLOSED and there in FOREIGN[self.turn]:
                raise IllegalMove(
                    "{hole} is in a side corner, closed in this game.", hole=NAMES[there]
                )

    def _next_turn(self, cells: bytes) -> "Position":
        turn = self.players[(self.players.index(self.turn) + 1) % len(self.players)]
        return Position(cells, self.players, turn, self.rules, self.finished)
