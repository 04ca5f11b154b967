"""The compiled, quantised networks against what they are meant to compute."""

from dataclasses import replace

import numpy as np
import pytest

from engine.checkers.board import ROWS, SEATING
from engine.checkers.rules import Position
from engine.checkers.ruleset import DEFAULT_RULES
from engine.checkers.search.evaluation import EvaluatedBoard, evaluate, play, rate
from engine.checkers.search.moves import ANY_RETREAT
from engine.checkers.search.network import (
    FEATURE,
    MIRRORED,
    MOVE,
    RULE_FEATURES,
    NetworkKind,
    Weights,
    learned,
)
from tests.engine.checkers.games import EVERY_GAME, EVERY_PAIR, wandering_game


def state_of(position):
    return EvaluatedBoard.of(
        position, learned(NetworkKind.among(len(position.players)), position.rules), ANY_RETREAT
    )


def score_in_floats(weights, position, viewer):
    marbles = [FEATURE[viewer, owner, hole] for hole, owner in enumerate(position.cells) if owner]
    features = np.array([*marbles, RULE_FEATURES[position.rules.corners]])
    return sum(
        weights.values[half].sum() + weights.hidden[half].sum(axis=0).clip(0) @ weights.output
        for half in (features, MIRRORED[features])
    )


@pytest.mark.parametrize(("players", "rules"), EVERY_PAIR)
def test_running_sums_score_as_the_weights_do_in_floating_point(players, rules):
    turns = [turn for turn in wandering_game(players, rules).turns if not turn.before.finished]
    state = state_of(turns[0].before)
    weights = Weights.load(NetworkKind.among(players).path(rules))
    for turn in turns[:-1]:
        rating = rate(state, turn.player, *turn.move)
        play(state, *turn.move)
        assert rating == evaluate(state, turn.player)
        expected = score_in_floats(weights, turn.before.after(turn.move), turn.player)
        assert rating / MOVE == pytest.approx(expected, abs=0.15)  # 60 marbles' rounding


def test_a_position_scores_the_same_mirrored_and_from_the_other_end():
    for position, _ in wandering_game(2, DEFAULT_RULES).turns[::10]:
        mirrored = bytes(position.cells[hole] for row in ROWS for hole in reversed(row))
        turned = position.cells[::-1].translate(bytes.maketrans(b"\1\4", b"\4\1"))
        score = evaluate(state_of(position), 1)
        assert evaluate(state_of(replace(position, cells=mirrored)), 1) == score
        assert evaluate(state_of(replace(position, cells=turned)), 4) == score


def test_every_seat_sees_the_start_alike():
    state = state_of(Position.start(6))
    assert len({evaluate(state, player) for player in SEATING[6]}) == 1


def test_the_weights_ship_in_under_two_megabytes():
    games = (game.values for game in EVERY_GAME)
    paths = {NetworkKind.among(players).path(rules) for players, rules in games}
    assert sum(path.stat().st_size for path in paths) < 2_000_000
