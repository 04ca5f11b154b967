from random import Random

import pytest

from engine.checkers.baselines import classic_utility, greedy
from engine.checkers.board import HOLE_NAMED
from engine.checkers.notation import read_path
from engine.checkers.rules import Move
from harness.checkers.players import classic, longest
from tests.engine.checkers.games import position_of


def minimax(position, depth):
    """Score for the player to move, with no pruning. Nobody is near a win in these tests."""
    if depth == 0:
        return classic_utility(position, position.turn)
    return max(-minimax(position.after(move), depth - 1) for move in position.legal_moves())


def test_longest_picks_any_of_the_moves_that_gain_most():
    position = position_of("q1 i5", "a1")
    moves = {str(longest(position, Random(seed))) for seed in range(40)}
    assert moves == {"q1-p1", "q1-p2", "i5-h5", "i5-h6"}


def test_greedy_takes_the_longest_advance():
    assert str(greedy(position_of("q1 i5", "h5 f6"), Random(0))) == "i5-e7"


def test_greedy_moves_the_hindmost_marble_among_equals_and_then_at_random():
    position = position_of("q1 i5", "a1")
    assert {str(greedy(position, Random(seed))) for seed in range(20)} == {"q1-p1", "q1-p2"}


@pytest.mark.parametrize(
    ("ours", "theirs", "utility"),
    [
        ("i5", "i4", 18 - 16),  # Both aim at the tip.
        ("a1 d4", "i5", 16 - (3 + 8)),  # Ours aim at b1, the leftmost of the farthest.
        ("i5", "q1 n1", (3 + 6) - 16),  # Theirs aim at p1, the leftmost as the board is drawn.
        ("i5", "a1 b1 b2 c1 c2 c3 d1 d2 d3 d4", (280 + 14) - 16),  # No empty hole: the tip.
    ],
)
def test_classic_utility(ours, theirs, utility):
    position = position_of(ours, theirs)
    assert classic_utility(position, 1) == utility
    assert classic_utility(position, 4) == -utility


@pytest.mark.parametrize("seed", range(8))
def test_classic_plays_a_move_that_unpruned_minimax_would(seed):
    random = Random(seed)
    middle = [name for name in HOLE_NAMED if name[0] in "ghijk" and 3 <= int(name[1:]) <= 7]
    holes = random.sample(middle, 6)
    position = position_of(" ".join(holes[:3]), " ".join(holes[3:]))
    assert -minimax(position.after(classic(position, random)), 2) == minimax(position, 3)


def test_classic_takes_a_win_at_once():
    position = position_of("a1 b1 b2 c1 c2 c3 d1 d2 d3 e9", "i1 i3")
    assert classic(position, Random(0)) == Move(*read_path("e9-d4"))
