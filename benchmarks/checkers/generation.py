"""What listing moves costs under each rule of jumps: `python -m benchmarks.checkers.generation`."""

import time
from collections.abc import Iterator

import numpy as np

from engine.checkers.ruleset import Jumps, Ruleset
from engine.checkers.search.compiler import Integers, kernel
from engine.checkers.search.moves import (
    ANY_RETREAT,
    MAX_MOVES,
    Board,
    Routes,
    list_moves,
    move_marble,
    pack_all,
    routes_for,
    unpack,
)
from harness.checkers.scenes import played

_TABLES = ((2, 10), (2, 15), (6, 10))
"""Seats, and marbles a side."""
_GAMES, _TURNS_A_SEAT, _REPEATS = 20, 30, 30


@kernel
def _list_along(board: Board, routes: Routes, game: Integers, moves: Integers) -> int:
    """Count every player's moves after each turn of a game, and take the game back."""
    count = 0
    for move in game:
        move_marble(board, *unpack(move))
        for seat in range(board.seats):
            count += list_moves(board, routes, board.players[seat], moves)
    for move in game[::-1]:
        start, end = unpack(move)
        move_marble(board, end, start)
    return count


def nanoseconds_a_move(seats: int, rules: Ruleset) -> Iterator[float]:
    """Go through many games in each pass, or the processor would learn the branches by heart."""
    games = [played(seats, _TURNS_A_SEAT * seats, rules, seed) for seed in range(_GAMES)]
    packed = [pack_all(turn.move for turn in game.turns) for game in games]
    board, moves = Board.of(games[0].turns[0].before), np.empty(MAX_MOVES, np.int64)
    routes = routes_for(rules.corners, rules.jumps, ANY_RETREAT)
    for _ in range(_REPEATS):
        began = time.perf_counter_ns()
        count = sum(_list_along(board, routes, game, moves) for game in packed)
        yield (time.perf_counter_ns() - began) / count


def main() -> None:
    for seats, marbles in _TABLES:
        runs = (nanoseconds_a_move(seats, Ruleset(jumps=each, marbles=marbles)) for each in Jumps)
        adjacent, long = np.min(list(zip(*runs, strict=True)), axis=0)
        print(
            f"{seats} seats, {marbles} marbles: {adjacent:.1f} ns a move with adjacent jumps, "
            f"{long:.1f} with long, which is {long / adjacent:.1f} times as much"
        )


if __name__ == "__main__":
    main()
