"""How the player to move is getting on: clear of the others, stuck, or going round in circles."""

from collections import Counter

from engine.checkers.board import STEPS_TO_GOAL, Corner
from engine.checkers.game import Game
from engine.checkers.rules import Move, Position

_CLEARANCE = 2
"""The steps by which rivals must be behind one's last marble to be out of a hop's way."""
_PATIENCE = 2
"""How many of its own moves a player may make without getting closer than it has been."""


def rivals(position: Position) -> list[Corner]:
    return [player for player in position.players if player != position.turn]


def is_racing(position: Position) -> bool:
    """Say whether every rival marble has been left behind, so that only speed matters."""
    steps = STEPS_TO_GOAL[position.turn]
    last = max(steps[hole] for hole in position.marbles(position.turn))
    return all(
        steps[hole] >= last + _CLEARANCE
        for rival in rivals(position)
        for hole in position.marbles(rival)
    )


def is_stuck(game: Game) -> bool:
    """Say whether no move advances, or the last few have brought the player no closer."""
    position, player = game.position, game.position.turn
    if all(position.advance(move) <= 0 for move in position.legal_moves()):
        return True
    past = _past_positions(game)
    earlier = past[: len(past) - _PATIENCE + 1]
    return any(old.distance(player) == game.best_distances[player] for old in reversed(earlier))


def repetitions(game: Game) -> Counter[Move]:
    """Count how often the player's marbles have already stood as each move would leave them.

    Other players' marbles are left out, or one who shuffles about would hide every repetition.
    """
    player = game.position.turn
    now = set(game.position.marbles(player))
    counts: Counter[Move] = Counter()
    for old in _past_positions(game):
        then = set(old.marbles(player))
        if len(now - then) == 1:
            counts[Move(*(now - then), *(then - now))] += 1
    return counts


def _past_positions(game: Game) -> list[Position]:
    return [turn.before for turn in game.turns if turn.player == game.position.turn]
