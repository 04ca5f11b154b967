"""Positions, players and whole games for the tests of the search."""

from dataclasses import astuple
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from engine.checkers.baselines import greedy
from engine.checkers.board import HOLE_NAMED, HOLES, SEATING
from engine.checkers.game import Game
from engine.checkers.rules import Position
from engine.checkers.ruleset import DEFAULT_RULES, Corners, Finish, Jumps, Ruleset
from engine.checkers.search import choose_move
from engine.checkers.search.network import NetworkKind

NINE_IN = "a1 b1 b2 c1 c2 c3 d1 d2 d3"
MIDFIELD = "i1 i2 i3 i4 i5 i6 i7 i8 i9 j1"

LONG, FIFTEEN, PLAY_ON = Ruleset(jumps=Jumps.LONG), Ruleset(marbles=15), Ruleset(finish=Finish.ALL)
LONG_FIFTEEN = Ruleset(jumps=Jumps.LONG, marbles=15)
EVERY_GAME = [
    pytest.param(seats, Ruleset(*rules), id="-".join(map(str, (seats, *rules))))
    for seats in SEATING
    for rules in product(
        Corners, Jumps, (10, 15) if seats < 3 else (10,), Finish if seats > 2 else [Finish.FIRST]
    )
]
"""Each combination of seats and rules that makes sense."""


def pairs_in(game):
    """Each two of a game's choices, and its network, so that no network is left out."""
    seats, rules = game.values
    network = NetworkKind.among(seats).path(rules)
    return {*combinations((seats, *astuple(rules)), 2), network}


def covering_every_pair(games):
    chosen, missing = [], set().union(*map(pairs_in, games))
    while missing:
        chosen.append(max(games, key=lambda game: len(pairs_in(game) & missing)))
        missing -= pairs_in(chosen[-1])
    return chosen


EVERY_PAIR = covering_every_pair(EVERY_GAME)
"""Fewer games, among which any two choices still meet."""


def position_of(ours, theirs="", rules=DEFAULT_RULES):
    return arrange({1: ours, 4: theirs} if theirs else {1: ours}, rules=rules)


def arrange(marbles, turn=1, rules=DEFAULT_RULES):
    """A position from each player's holes, given by name or by number."""
    cells = bytearray(len(HOLES))
    for player, holes in marbles.items():
        for hole in map(HOLE_NAMED.get, holes.split()) if isinstance(holes, str) else holes:
            cells[hole] = player
    return Position(bytes(cells), tuple(sorted(marbles)), turn, rules)


def game_of(ours, theirs=""):
    return Game.begin(position_of(ours, theirs))


def playing(level, effort=1.0):
    def play(game, random):
        return choose_move(game, level, seed=random.getrandbits(32), effort=effort).move

    return play


def play_greedily(game, random):
    return greedy(game.position, random)


def play_out(game, players, seed=0):
    """Play to the end. `Game.play` refuses any illegal move on the way."""
    random, seats = Random(seed), dict(zip(game.position.players, players, strict=True))
    while not game.outcome:
        game = game.play(seats[game.position.turn](game, random))
    return game


def greedy_game(turns, players=2, rules=DEFAULT_RULES):
    game, random = Game.begin(Position.start(players, rules)), Random(0)
    for _ in range(turns):
        game = game.play(play_greedily(game, random))
    return game


@cache
def wandering_game(players, rules):
    """Play greedily enough to reach the goals, and randomly enough to visit the side corners."""

    def wander(game, random):
        if len(game.turns) < 40 * players and random.random() < 0.5:
            return random.choice(list(game.position.legal_moves()))
        return play_greedily(game, random)

    return play_out(Game.begin(Position.start(players, rules)), [wander] * players, seed=players)
