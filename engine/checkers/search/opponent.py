"""Choosing a move for a level."""

import time
from random import Random

from engine.checkers.baselines import CLASSIC_DEPTH, Classic
from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.rules import Move, Position
from engine.checkers.search.alphabeta import MAX_DEPTH, Search
from engine.checkers.search.deepening import Choice, deepen
from engine.checkers.search.evaluation import STEP
from engine.checkers.search.limits import Deadline, StopSignal
from engine.checkers.search.progress import is_racing, is_stuck, repetitions, rivals
from engine.checkers.search.styles import FINISHER, STYLES, Style
from engine.errors import Refusal

_SAFETY_SECONDS = 15.0
"""The clock on a budget of nodes, for a host that is far slower than expected."""
_LONGEST_SECONDS = 86_400.0
_NODES_A_SECOND_AT_MOST = 500_000_000
"""Turns seconds into a budget that the clock ends first, and that still sizes the table."""
_REPETITION_COST = 3 * STEP


def choose_move(
    game: Game,
    level: Level,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    stop: StopSignal | None = None,
) -> Choice:
    """Choose a move for the player whose turn it is. Several threads may call this at once.

    The same `seed` gives the same move, unless the search is cut short. `master` searches for
    `seconds` in place of its budget of nodes; for the other levels they are a cap. When time is up
    or `stop` is set, the answer is the best move found so far.

    Raises `Refusal` if the game is over, or if `classic` is asked to play other than one rival.
    """
    if game.outcome:
        raise Refusal("The game is over.")
    if level is Level.CLASSIC and len(game.position.players) != 2:
        raise Refusal("The classic opponent only plays two-player games.")
    allowed = _SAFETY_SECONDS if seconds is None else min(max(seconds, 0), _LONGEST_SECONDS)
    deadline = Deadline(time.perf_counter() + allowed, stop or StopSignal())
    random = Random(seed)

    stuck, racing = is_stuck(game), is_racing(game.position)
    if level is Level.CLASSIC and not stuck:
        choice = _play_classic(game.position, random, deadline)
        # Its utility rewards shuffling inside the goal while a last marble waits outside.
        stuck = racing and game.position.advance(choice.move) <= 0
        if not stuck:
            return choice
    style = FINISHER if stuck else STYLES[level]
    if level is Level.MASTER:
        nodes = STYLES[level].nodes if seconds is None else int(allowed * _NODES_A_SECOND_AT_MOST)
        style = style._replace(nodes=nodes)
    return _search(game, style, random, deadline, alone=stuck or racing)


def warm_up() -> None:
    """Compile every kernel, or load it from the cache, so that no move has to wait for that."""
    choose_move(Game.begin(Position.start()), Level.BEGINNER)


def _play_classic(position: Position, random: Random, deadline: Deadline) -> Choice:
    classic = Classic(should_stop=deadline.has_passed)
    move = classic.choose(position, random)
    return Choice(move, classic.nodes, 1 if classic.was_stopped else CLASSIC_DEPTH)


def _search(game: Game, style: Style, random: Random, deadline: Deadline, *, alone: bool) -> Choice:
    """Search in a style, with the rivals replying or, if `alone`, standing still."""
    position, repeated = game.position, repetitions(game)
    biases = {
        move: random.randint(0, style.whim) - _REPETITION_COST * repeated[move]
        for move in _noticed_moves(position, style.alertness, random)
    }
    if alone:  # Every other turn is a pass, so only the odd depths see anything new.
        movers, depths = [], range(1, MAX_DEPTH, 2)
    else:
        movers, depths = rivals(position), range(1, MAX_DEPTH)
    with deadline.budget(style.nodes) as budget:
        search = Search.of(position, movers, style.width, budget)
        return deepen(search, biases, depths[: style.depth])


def _noticed_moves(position: Position, alertness: float, random: Random) -> list[Move]:
    """Overlook moves as a person does: the longer the chain the likelier, but never a win."""
    noticed = []
    for start in position.marbles(position.turn):
        for end, path in position.paths_from(start).items():
            move, further_hops = Move(start, end), len(path) - 2
            is_seen = random.random() < alertness**further_hops
            if is_seen or position.after(move).has_won(position.turn):
                noticed.append(move)
    # Where marbles may only pass through a corner, every move can be a long chain.
    return noticed or list(position.legal_moves())
