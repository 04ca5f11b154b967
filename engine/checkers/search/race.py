"""The end of a game for two in which the armies have passed each other."""

from dataclasses import replace
from functools import lru_cache
from random import Random

from engine.checkers.board import Corner, opposite
from engine.checkers.game import Game
from engine.checkers.rules import Move, Position
from engine.checkers.search.endgame import solve_endgame
from engine.checkers.search.level_params import RACE
from engine.checkers.search.limits import Budget, Deadline
from engine.checkers.search.opponent import play_with_params
from engine.checkers.shortcuts import have_passed, longest_moves

_QUICK_NODES = 50_000
_MAX_MOVES = 100


@lru_cache(maxsize=256)
def certain_winner(position: Position) -> Corner | None:
    """Return who wins by just taking their longest moves, even if their rival runs perfectly."""
    if not have_passed(position):
        return None
    first, second = position.turn, opposite(position.turn)
    slow = {player: _moves_by_longest(replace(position, turn=player)) for player in (first, second)}
    leader, rival = (first, second) if slow[first] <= slow[second] else (second, first)
    for nodes in (_QUICK_NODES, RACE.nodes):  # a quick search rules most positions out
        run = solve_endgame(replace(position, turn=rival), Budget.of(nodes))
        if run is None or run.depth < slow[leader] + (leader == second):
            return None
    return leader


def play_out_race(game: Game) -> Game:
    """Play both sides home by their shortest ways."""
    random = Random(0)
    while not game.outcome:
        game = game.play(play_with_params(game, RACE, random, Deadline.after(None)).move)
    return game


def _moves_by_longest(position: Position) -> int:
    """Count the moves home for the player to move, while their rival stands still."""
    player = position.turn
    for count in range(_MAX_MOVES):
        if position.has_won(player):
            return count
        if (move := _longest(position)) is None:
            break
        position = replace(position.after(move), turn=player)
    return _MAX_MOVES


def _longest(position: Position) -> Move | None:
    if forward := longest_moves(position, 1):
        return forward[0]
    run = solve_endgame(position, Budget.of(_QUICK_NODES))  # anyone would look further
    return run.move if run else None
