"""Positions, players and whole games for the tests of the search."""

from functools import cache
from random import Random

from engine.checkers.baselines import greedy
from engine.checkers.board import HOLE_NAMED, HOLES
from engine.checkers.game import Game
from engine.checkers.rules import EMPTY, Position
from engine.checkers.search import choose_move

NINE_IN = "a1 b1 b2 c1 c2 c3 d1 d2 d3"
MIDFIELD = "i1 i2 i3 i4 i5 i6 i7 i8 i9 j1"


def position_of(ours, theirs=""):
    owners = dict.fromkeys(ours.split(), 1) | dict.fromkeys(theirs.split(), 4)
    cells = {HOLE_NAMED[name]: owner for name, owner in owners.items()}
    players = (1, 4) if theirs else (1,)
    return Position(bytes(cells.get(hole, EMPTY) for hole in HOLES), players, turn=1)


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


def greedy_game(turns, players=2):
    game, random = Game.begin(Position.start(players)), Random(0)
    for _ in range(turns):
        game = game.play(play_greedily(game, random))
    return game


@cache
def wandering_game(players, corners):
    """Play greedily enough to reach the goals, and randomly enough to visit the side corners."""

    def wander(game, random):
        if len(game.turns) < 40 * players and random.random() < 0.5:
            return random.choice(list(game.position.legal_moves()))
        return play_greedily(game, random)

    return play_out(Game.begin(Position.start(players, corners)), [wander] * players, seed=players)
