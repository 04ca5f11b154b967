"""Seeded games, and marks for their pictures."""

from functools import cache
from random import Random
from string import ascii_uppercase, digits

from engine.checkers.baselines import greedy
from engine.checkers.board import Hole
from engine.checkers.game import Game
from engine.checkers.rules import Position
from engine.checkers.ruleset import DEFAULT_RULES, Ruleset


@cache
def played(players: int, turns: int, rules: Ruleset = DEFAULT_RULES, seed: int = 1) -> Game:
    """Let greedy players make so many moves in all, or finish."""
    random, game = Random(seed), Game.begin(Position.start(players, rules))
    while len(game.turns) < turns and not game.outcome:
        game = game.play(greedy(game.position, random))
    return game


def lettered_marbles(position: Position) -> dict[Hole, str]:
    return dict(zip(position.marbles(position.turn), ascii_uppercase, strict=False))


def numbered_ends(position: Position, start: Hole) -> dict[Hole, str]:
    return dict(zip(position.paths_from(start), digits[1:] + ascii_uppercase, strict=False))
