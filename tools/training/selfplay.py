"""Games of a network against itself, and the TD(λ) target for each position in them."""

from typing import NamedTuple, Self

import numpy as np

from engine.checkers.board import HOLES, MARBLES, TIPS, Corner
from engine.checkers.ruleset import Corners
from engine.checkers.search.alphabeta import Search, score_root
from engine.checkers.search.compiler import Floats, Integers, Shorts, Struct, field, kernel
from engine.checkers.search.evaluation import (
    DECISIVE,
    UNSEARCHED,
    EvaluatedBoard,
    evaluate,
    play,
    rate_moves,
    refresh,
)
from engine.checkers.search.moves import (
    CORNER_ROWS,
    IS_FOREIGN,
    MAX_MOVES,
    NO_MOVE,
    NOBODY,
    PackedMove,
    distance_after,
    pack,
    unpack,
    winner_after,
)
from engine.checkers.search.network import FEATURE, MOVE, RULE_FEATURES, Network
from engine.checkers.search.rivalry import most_competitive

_MAX_ROUNDS = 120
MOST_TURNS = _MAX_ROUNDS * len(TIPS)
_PATIENCE = 4
"""After so many moves without getting closer, a player must, so no value rests on a stand-off."""
_CANDIDATES = 6
"""How many of the best rated moves a deeper search chooses among."""
_RANDOM_ROUNDS, _RANDOM_ROUNDS_ALONE = 12, 60
"""The most that open a game. Alone there are more, as a race may begin from any scatter."""
_LEAST_SLIPS, _MORE_SLIPS = 0.02, 0.6
_SMALL_SLIP, _SMALL_SLIP_CHANCE = 3 * MOVE, 0.6
"""The most that most slips give away. The rest are any move at all."""
_STRAY_CHANCE = 0.05
"""That a slip puts a marble anywhere at all: people leave them where self-play never would."""
_LAMBDA = 0.7
_HOLE_COUNT = len(HOLES)
_OPEN = RULE_FEATURES[Corners.OPEN]


class Samples(NamedTuple):
    """Positions, each as its player saw it just after moving, and what they turned out worth."""

    features: Shorts
    sizes: Integers
    """How many of each row of `features` are in use."""
    targets: Floats

    @classmethod
    def empty(cls, count: int) -> Self:
        features = np.zeros((count, 1 + MARBLES * len(TIPS)), np.int16)
        return cls(features, np.zeros(count, np.int64), np.zeros(count, np.float32))

    def part(self, rows: slice) -> "Samples":
        return Samples(self.features[rows], self.sizes[rows], self.targets[rows])


class Log(Struct):
    """The game in play. Each array is by turn or by corner."""

    moves: Integers = field(np.int64, MOST_TURNS)
    best_scores: Integers = field(np.int64, MOST_TURNS)
    slipped: Integers = field(np.int64, MOST_TURNS)
    best_distances: Integers = field(np.int64, CORNER_ROWS)
    idle_moves: Integers = field(np.int64, CORNER_ROWS)
    has_finished: Integers = field(np.int64, CORNER_ROWS)
    slip_chances: Floats = field(np.float32, CORNER_ROWS)
    returns: Floats = field(np.float32, CORNER_ROWS)
    """Going backwards through the game: the target for each player's next move to be reached."""
    options: Integers = field(np.int64, MAX_MOVES)
    scores: Integers = field(np.int64, MAX_MOVES)
    no_biases: Integers = field(np.int64, _CANDIDATES)


@kernel
def play_games(
    search: Search, solo: Network, depth: int, seed: int, log: Log, samples: Samples
) -> None:
    """Fill `samples` from as many whole games as fit. The rows left over keep their size of 0."""
    np.random.seed(seed)
    count = 0
    while count + MOST_TURNS <= len(samples.targets):
        turns = _play_game(search, depth, log)
        count = _take_back_game(search.state, solo, log, turns, samples, count)


@kernel
def _play_game(search: Search, depth: int, log: Log) -> int:
    """Play until a duel is won, or else until everyone is in, and say how many moves it took."""
    board = search.state.board
    for player in range(CORNER_ROWS):
        log.best_distances[player] = board.distances[player]
        log.idle_moves[player] = log.has_finished[player] = 0
        # Mostly careful players, and now and then one who leaves stragglers or lags far behind.
        log.slip_chances[player] = _LEAST_SLIPS + _MORE_SLIPS * np.random.random() ** 12
    most_random = _RANDOM_ROUNDS_ALONE if board.seats == 1 else _RANDOM_ROUNDS
    random_turns = board.seats * int(1 + most_random * np.random.random() ** 3)
    turns, running = 0, 1 if board.seats == 2 else board.seats
    for tick in range(_MAX_ROUNDS * board.seats):
        player = board.players[tick % board.seats]
        slips = tick < random_turns
        if log.has_finished[player] or not _choose(search, player, depth, log, turns, slips):
            continue
        start, end = unpack(log.moves[turns])
        winner = winner_after(board, start, end)
        play(search.state, start, end)
        turns += 1
        log.idle_moves[player] += 1
        if board.distances[player] < log.best_distances[player]:
            log.best_distances[player], log.idle_moves[player] = board.distances[player], 0
        if winner != NOBODY and not log.has_finished[winner]:
            log.has_finished[winner] = True
            running -= 1
            if running == 0:
                break
    return turns


@kernel
def _choose(search: Search, player: Corner, depth: int, log: Log, turn: int, slips: bool) -> bool:
    """Log a turn's move and what the best one was worth, and say whether there was any."""
    count = rate_moves(search.state, player, log.options, log.scores)
    if count == 0:
        return False
    if log.idle_moves[player] >= _PATIENCE:
        count = _keep_progress(search.state, log, count, log.best_distances[player])
    slips |= np.random.random() < log.slip_chances[player]
    slip = _pick_slip(search.state, player, log, count) if slips else NO_MOVE

    if depth > 1:
        count = _bring_best_forward(log, count)
        score_root(search, depth, log.options[:count], log.no_biases, log.scores)
    if search.state.board.seats > 2:
        best = most_competitive(search.state, search.budget, log.options, log.scores[:count])
    else:
        best = int(np.argmax(log.scores[:count]))
    slips &= abs(log.scores[best]) < DECISIVE
    log.moves[turn] = slip if slips else log.options[best]
    log.best_scores[turn], log.slipped[turn] = log.scores[best], slips
    return True


@kernel
def _keep_progress(state: EvaluatedBoard, log: Log, count: int, record: int) -> int:
    """Narrow the options to those that beat the record, if any do, and say how many are left."""
    kept = 0
    for index in range(count):
        start, end = unpack(log.options[index])
        if distance_after(state.board, start, end) < record:
            log.options[kept], log.scores[kept] = log.options[index], log.scores[index]
            kept += 1
    return kept or count


@kernel
def _pick_slip(state: EvaluatedBoard, player: Corner, log: Log, count: int) -> PackedMove:
    """Pick a move to explore with, so that the network learns what mistakes lead to."""
    hole = np.random.randint(_HOLE_COUNT)
    is_allowed = state.sums.rule_feature == _OPEN or not IS_FOREIGN[player, hole]
    if np.random.random() < _STRAY_CHANCE and is_allowed and state.board.cells[hole] == NOBODY:
        return pack(state.board.marbles[player, np.random.randint(state.board.marble_count)], hole)
    noise = _SMALL_SLIP if np.random.random() < _SMALL_SLIP_CHANCE else 100 * _SMALL_SLIP
    pick, top = 0, float(UNSEARCHED)
    for index in range(count):
        score = log.scores[index] + noise * np.random.random()
        if score > top:
            pick, top = index, score
    return int(log.options[pick])


@kernel
def _bring_best_forward(log: Log, count: int) -> int:
    """Sort the best rated options to the front, and say how many they are."""
    options, scores = log.options, log.scores
    for place in range(min(count, _CANDIDATES)):
        best = place + np.argmax(scores[place:count])
        options[place], options[best] = options[best], options[place]
        scores[place], scores[best] = scores[best], scores[place]
    return min(count, _CANDIDATES)


@kernel
def _take_back_game(
    state: EvaluatedBoard, solo: Network, log: Log, turns: int, samples: Samples, count: int
) -> int:
    """Go back to the start, adding a sample for each move, and give the new count of samples."""
    board = state.board
    for seat in range(board.seats):
        player = board.players[seat]
        log.returns[player] = _final_score(state, solo, log, player)
    for turn in range(turns - 1, -1, -1):
        start, end = unpack(log.moves[turn])
        player = board.cells[end]
        target = log.returns[player]
        _describe(state, player, samples, count)
        samples.targets[count] = target
        count += 1
        play(state, end, start)

        # What follows a slip says nothing of the position before it, but its best score does.
        best_score = log.best_scores[turn]
        trust = 0.0 if log.slipped[turn] else _LAMBDA
        blend = trust * target + (1 - trust) * best_score / MOVE
        worth = blend if abs(best_score) < DECISIVE else target
        if board.seats == 2:
            log.returns[board.players[0] + board.players[1] - player] = -worth
        else:
            log.returns[player] = worth - 1
    return count


@kernel
def _final_score(state: EvaluatedBoard, solo: Network, log: Log, player: Corner) -> float:
    """Score the last position, in moves. A duel is won by as many as the loser still needs."""
    board = state.board
    if board.seats != 2:
        return 0.0 if log.has_finished[player] else evaluate(state, player) / MOVE
    rival = board.players[0] + board.players[1] - player
    if not log.has_finished[player] and not log.has_finished[rival]:
        return evaluate(state, player) / MOVE
    loser = rival if log.has_finished[player] else player
    alone = EvaluatedBoard(board, state.routes, solo, state.sums)
    refresh(alone, loser, board.seats)
    margin = max(-evaluate(alone, loser) / MOVE, 1.0) - 0.5
    refresh(state, loser, board.seats)
    return margin if loser == rival else -margin


@kernel
def _describe(state: EvaluatedBoard, viewer: Corner, samples: Samples, row: int) -> None:
    board, features = state.board, samples.features[row]
    features[0], size = state.sums.rule_feature, 1
    for seat in range(board.seats):
        owner = board.players[seat]
        for slot in range(board.marble_count):
            features[size] = FEATURE[viewer, owner, board.marbles[owner, slot]]
            size += 1
    samples.sizes[row] = size
