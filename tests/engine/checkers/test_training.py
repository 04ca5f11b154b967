import numpy as np
import pytest

from engine.checkers.ruleset import DEFAULT_RULES
from engine.checkers.search.network import NetworkKind, Weights, learned
from tools.training.__main__ import first_weights, train
from tools.training.descent import Optimiser
from tools.training.rounds import SelfPlay


@pytest.fixture(scope="module")
def crossings():
    games = SelfPlay(NetworkKind.SOLO, DEFAULT_RULES, depth=1, random=np.random.default_rng(0))
    games.play_round(0, learned(NetworkKind.SOLO, DEFAULT_RULES))
    return games.samples


def test_targets_count_the_moves_that_were_left(crossings):
    # A game is recorded backwards, from its last move.
    assert crossings.targets[:2].tolist() == [0, -1]
    assert -60 < crossings.targets.min() < -28


def test_fitting_lowers_the_error(crossings):
    optimiser = Optimiser(first_weights(NetworkKind.SOLO, np.random.default_rng(0)), focus=1e9)
    rows = np.random.default_rng(0).permutation(np.flatnonzero(crossings.sizes))
    untrained = optimiser.fit(crossings, rows, rate=0)
    optimiser.fit(crossings, rows, rate=3e-3)
    assert optimiser.fit(crossings, rows, rate=3e-3) < untrained / 2


def test_a_seed_gives_the_same_weights_and_progress_is_shown(tmp_path, capsys):
    paths = tmp_path / "one.npz", tmp_path / "other.npz"
    for path in paths:
        train(NetworkKind.DUEL, rounds=1, seed=3, out=path)
    assert all(map(np.array_equal, *map(Weights.load, paths)))
    assert "round 1/1" in capsys.readouterr().out
