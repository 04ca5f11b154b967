import shlex
import sys

import pytest

from engine.checkers.ruleset import DEFAULT_RULES
from harness.checkers.matches import Tally, elo, match
from harness.checkers.players import seated

LONGEST_ADVANCE = """
import json, sys
from engine.checkers.game import Game
from engine.checkers.notation import read_path, read_position

for line in sys.stdin:
    request = json.loads(line)
    start, moves = read_position(request["position"]), map(read_path, request["moves"])
    position = Game.begin(start, moves).position
    move = max(position.legal_moves(), key=position.advance)
    print(json.dumps({"move": str(move), "nodes": request["ms"]}), flush=True)
"""


def test_an_opening_is_played_from_both_seats_against_an_outside_program():
    command = shlex.join([sys.executable, "-c", LONGEST_ADVANCE])
    with seated("medium") as ours, seated(f"{command}@7") as theirs:
        (first, one), (second, other) = match(ours, theirs, 2, 2, DEFAULT_RULES, seed=0)
    assert first.turns[:4] == second.turns[:4]
    assert (one, other) == (1, 4)
    assert first.position.has_won(1)
    assert second.position.has_won(4)
    assert theirs.nodes == 7 * len(theirs.seconds)


def test_a_program_that_exits_is_reported():
    with pytest.raises(RuntimeError, match="exited"), seated(f"{sys.executable} -c input()"):
        pass


@pytest.mark.parametrize(
    ("wins", "interval"), [(50, (0.404, 0.596)), (100, (0.963, 1)), (0, (0, 0.037))]
)
def test_the_interval_is_wilsons(wins, interval):
    tally = Tally(wins=wins, losses=100 - wins, points=wins)
    assert tally.interval() == pytest.approx(interval, abs=0.001)


def test_ten_to_one_is_four_hundred_points():
    assert elo(10 / 11) == pytest.approx(400)
