"""Playing out a game for two in which the armies have passed each other."""

from random import Random
from typing import NamedTuple

from engine.checkers.baselines import greedy
from engine.checkers.game import Game
from engine.checkers.rules import Move
from engine.checkers.search.level_params import RACE
from engine.checkers.search.limits import Deadline
from engine.checkers.search.opponent import play_with_params


class PlayedRace(NamedTuple):
    moves: list[Move]
    """The rest of the game, with each side on its shortest way home."""
    takes_skill: bool
    """Whether the player to move wins by it, and would not by always taking the longest move."""


def play_out_race(game: Game) -> PlayedRace:
    player, best = game.position.turn, _play_out(game, is_greedy=False)
    moves = [turn.move for turn in best.turns[len(game.turns) :]]
    assert best.outcome
    if best.outcome.ranks[player] != 1:
        return PlayedRace(moves, takes_skill=False)
    plain = _play_out(game, is_greedy=True).outcome
    return PlayedRace(moves, takes_skill=plain is None or plain.ranks != best.outcome.ranks)


def _play_out(game: Game, *, is_greedy: bool) -> Game:
    player, random = game.position.turn, Random(0)
    while not game.outcome:
        move = greedy(game.position, random)
        # With no way forward, the longest move only shuffles, and anyone would look further.
        if not (is_greedy and game.position.turn == player and game.position.advance(move) > 0):
            move = play_with_params(game, RACE, random, Deadline.after(None)).move
        game = game.play(move)
    return game
