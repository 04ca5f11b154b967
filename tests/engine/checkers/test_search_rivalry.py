import numpy as np
import pytest

from engine.checkers.search.evaluation import EvaluatedBoard, evaluate, rate_moves
from engine.checkers.search.limits import Budget
from engine.checkers.search.moves import MAX_MOVES, as_move
from engine.checkers.search.network import MOVE, NetworkKind, learned
from engine.checkers.search.rivalry import most_competitive
from tests.engine.checkers.games import greedy_game


def state_of(position):
    return EvaluatedBoard.of(position, learned(NetworkKind.CROWD, position.rules), retreat=0)


def lead_after(position, move):
    state = state_of(position.after(as_move(move)))
    scores = {player: evaluate(state, player) for player in position.players}
    return scores.pop(position.turn) - np.mean(list(scores.values()))


@pytest.mark.parametrize("players", [3, 4, 6])
def test_a_little_is_given_up_only_where_the_rivals_lose_more(players):
    moves, ratings = np.empty((2, MAX_MOVES), np.int64)
    sacrifices = []
    for position, _ in greedy_game(15 * players, players).turns:
        state = state_of(position)
        count = rate_moves(state, position.turn, moves, ratings)
        chosen = most_competitive(state, Budget.of(0), moves, ratings[:count])
        selfish = ratings[:count].argmax()
        assert lead_after(position, moves[chosen]) >= lead_after(position, moves[selfish]) - 1
        sacrifices.append(ratings[selfish] - ratings[chosen])
    assert 0 < max(sacrifices) < MOVE
