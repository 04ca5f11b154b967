"""Tests of the mover's progress: far ahead, past the rivals, stuck, or repeating positions."""

from collections import Counter
from random import Random

from engine.checkers.board import STEPS_TO_GOAL, Hole, opposite
from engine.checkers.game import Game
from engine.checkers.rules import EMPTY, Move, Position
from engine.checkers.search.evaluation import EvaluatedBoard, evaluate
from engine.checkers.search.network import MOVE, NetworkKind, learned
from engine.checkers.shortcuts import is_past_rivals

_SAFE_LEAD = 3 * MOVE // 2
_CLEARANCE = 2
"""The steps by which rivals must be behind one's last marble to be out of a hop's way."""
_SHORT_PATIENCE, _LONG_PATIENCE = 2, 4
"""How many of its own moves a player may make without getting closer than it has been."""
_OPENING_ROUNDS = 5


def is_far_ahead(position: Position) -> bool:
    """Say whether the player leads a game for two by more than good play gives back."""
    if len(position.players) != 2:
        return False
    state = EvaluatedBoard.of(position, learned(NetworkKind.DUEL, position.rules), retreat=0)
    return -evaluate(state, opposite(position.turn)) > _SAFE_LEAD


def is_endgame(position: Position) -> bool:
    """Say whether every rival marble that can move has been left behind, so only speed matters."""
    return is_past_rivals(position, _CLEARANCE)


def is_stuck(game: Game, *, is_patient: bool) -> bool:
    """Say whether the player must now set a new best distance, to avoid a stall."""
    is_halfway_to_stall = game.turns_to_stall <= game.quiet_turns
    if is_patient:
        return is_halfway_to_stall or _idle_moves(game) >= _LONG_PATIENCE
    return is_halfway_to_stall or _idle_moves(game) >= _SHORT_PATIENCE or not record_moves(game)


def form(game: Game) -> float:
    """Return the player a number from 0 to 1 for the whole game, drawn from how it opened."""
    settled = _OPENING_ROUNDS * len(game.position.players)
    opened = game.turns[settled].before if len(game.turns) > settled else game.position
    return Random(opened.cells + bytes([game.position.turn])).random()


def record_moves(game: Game) -> list[Move]:
    """List the moves that would bring the player closer than ever, and so put off a stall."""
    position = game.position
    lost_ground = position.distance(position.turn) - game.best_distances[position.turn]
    return [move for move in position.legal_moves() if position.advance(move) > lost_ground]


def moves_letting_rivals_out(position: Position) -> list[Move]:
    """List the moves that leave some rival's marble in the player's goal a way forward."""
    goal = position.rules.goal(position.turn)
    sitters = [hole for hole in goal if position.cells[hole] not in (EMPTY, position.turn)]

    def can_leave(after: Position, start: Hole) -> bool:
        steps = STEPS_TO_GOAL[after.cells[start]]
        return any(steps[end] < steps[start] for end in after.paths_from(start))

    return [
        move
        for move in position.legal_moves()
        if any(can_leave(position.after(move), hole) for hole in sitters)
    ]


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


def _idle_moves(game: Game) -> int:
    """Count the moves that the player has made since they last got closer than ever."""
    player = game.position.turn
    record = game.best_distances[player]
    distances = [old.distance(player) for old in _past_positions(game)]
    return len(distances) - distances.index(record) if record in distances else 0


def _past_positions(game: Game) -> list[Position]:
    return [turn.before for turn in game.turns if turn.player == game.position.turn]
