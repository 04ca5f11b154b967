"""The greedy and classic players. Strength is measured against them, so their play is fixed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from random import Random

from engine.checkers.board import GRID, HOMES, STEPS_TO_GOAL, Corner, Hole, opposite
from engine.checkers.rules import EMPTY, Move, Position

CLASSIC_DEPTH = 3

_WIN = 10_000
_INFINITY = 2 * _WIN


def greedy(position: Position, random: Random) -> Move:
    """Advance as far as possible: with the hindmost marble among equals, and then at random."""
    steps = STEPS_TO_GOAL[position.turn]
    return max(
        position.legal_moves(),
        key=lambda move: (position.advance(move), steps[move.start], random.random()),
    )


def classic_utility(position: Position, player: Corner) -> int:
    """Score a position that nobody has won: the rival's cost less the player's own."""
    return _cost(position, opposite(player)) - _cost(position, player)


@cache
def _farthest_first(player: Corner, marbles: int) -> list[Hole]:
    goal = HOMES[marbles][opposite(player)]
    return sorted(goal, key=lambda hole: (STEPS_TO_GOAL[player][hole], GRID[hole][1]))


@cache
def _costs_to(target: Hole) -> list[int]:
    target_row, target_column = GRID[target]
    return [2 * abs(row - target_row) + abs(column - target_column) for row, column in GRID]


def _cost(position: Position, player: Corner) -> int:
    """Sum each marble's way to the farthest empty hole of the goal, or to the tip if none is."""
    targets = _farthest_first(player, position.rules.marbles)
    target = next((hole for hole in targets if position.cells[hole] == EMPTY), targets[0])
    costs = _costs_to(target)
    return sum(costs[hole] for hole in position.marbles(player))


@dataclass
class Classic:
    """One minimax search over `classic_utility`, which chooses at random among equal moves.

    Alpha-beta pruning makes it faster than minimax, and leaves the value of its choice the same.
    """

    should_stop: Callable[[], bool] = lambda: False
    nodes: int = 0
    was_stopped: bool = False

    def choose(self, position: Position, random: Random) -> Move:
        moves = list(position.legal_moves())
        random.shuffle(moves)
        moves.sort(key=lambda move: self._value(position.after(move), 0, -_INFINITY, _INFINITY))
        best_move, best = moves[0], -_INFINITY
        for move in moves:
            value = -self._value(position.after(move), CLASSIC_DEPTH - 1, -_INFINITY, -best)
            if self.was_stopped:
                break
            if value > best:
                best_move, best = move, value
        return best_move

    def _value(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        """Score a position for the player to move. A sooner win is worth more."""
        self.nodes += 1
        if position.has_won(opposite(position.turn)):
            return -_WIN - depth
        if position.has_won(position.turn):
            return _WIN + depth
        if depth == 0:
            return classic_utility(position, position.turn)

        moves = sorted(position.legal_moves(), key=position.advance, reverse=True)
        for after in map(position.after, moves) if moves else [position.after_pass()]:
            self.was_stopped = self.should_stop()
            alpha = max(alpha, -self._value(after, depth - 1, -beta, -alpha))
            if alpha >= beta or self.was_stopped:
                break
        return alpha
