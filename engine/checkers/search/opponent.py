"""Choosing a move for a level."""

from random import Random
from typing import NamedTuple

from engine.checkers.baselines import CLASSIC_DEPTH, Classic
from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.rules import Move
from engine.checkers.search.dispatch import find_move
from engine.checkers.search.level_params import CLASSIC_FALLBACK, LEVEL_PARAMS, NOVICE, LevelParams
from engine.checkers.search.limits import Deadline, StopSignal
from engine.checkers.search.progress import is_endgame, is_far_ahead, is_stuck
from engine.checkers.strength import between
from engine.errors import Refusal

_EFFORT_FAR_AHEAD = 0.1
"""A longer search would only delay the reply, and other games' searches."""


class Choice(NamedTuple):
    move: Move
    nodes: int
    """How many positions were scored."""
    depth: int
    """How many moves ahead the last complete search looked."""
    is_cut_short: bool = False
    """Whether the clock ended the search before its budget did."""


def choose_move(
    game: Game,
    level: Level,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    stop: StopSignal | None = None,
    effort: float = 1.0,
) -> Choice:
    """Choose a move for the player whose turn it is. Several threads may call this at once.

    The same `seed` gives the same move, unless the search is cut short. `master` searches for
    `seconds` in place of its budget of nodes; for the other levels they are a cap. When time is up
    or `stop` is set, the answer is the best move found so far. A busy host can scale the budget
    down by an `effort` between 0 and 1.

    Raises `Refusal` if the game is over, or if `classic` is asked to play other than one rival.
    """
    if not 0 < effort <= 1:
        raise ValueError(f"effort must be above 0 and at most 1, not {effort}")
    if game.outcome:
        raise Refusal("The game is over.")
    deadline, random = Deadline.after(seconds, stop), Random(seed)
    if level is Level.CLASSIC:
        return _play_classic(game, random, deadline)
    params = LEVEL_PARAMS[level]
    if level is Level.MASTER and seconds is not None:
        params = params.timed(seconds)
    elif level is Level.MASTER and is_far_ahead(game.position):
        params = params.scaled(_EFFORT_FAR_AHEAD)
    return play_with_params(game, params.scaled(effort), random, deadline)


def choose_at_strength(
    game: Game,
    strength: int,
    *,
    seed: int | None = None,
    stop: StopSignal | None = None,
    effort: float = 1.0,
) -> Choice:
    """Choose a move as one of the two levels around a strength would, the nearer the likelier."""
    random, (lower, upper, share) = Random(seed), between(strength)
    if level := upper if random.random() < share else lower:
        return choose_move(game, level, seed=random.getrandbits(32), stop=stop, effort=effort)
    return play_with_params(game, NOVICE, random, Deadline.after(None, stop))


def play_with_params(game: Game, params: LevelParams, random: Random, deadline: Deadline) -> Choice:
    with deadline.budget(params.nodes) as budget:
        result = find_move(game, params, random, budget)
    spent, allowed = int(budget.nodes.spent), int(budget.nodes.allowed)
    is_cut_short = bool(budget.timed_out.is_raised) or allowed <= spent < params.nodes
    return Choice(result.move, spent, result.depth, is_cut_short)


def _play_classic(game: Game, random: Random, deadline: Deadline) -> Choice:
    """Play the baseline, except where it would never finish."""
    position = game.position
    if len(position.players) != 2:
        raise Refusal("The classic opponent only plays two-player games.")
    if not is_stuck(game, is_patient=False):
        classic = Classic(should_stop=deadline.has_passed)
        move = classic.choose(position, random)
        # Its utility rewards shuffling inside the goal while a last marble waits outside.
        if position.advance(move) > 0 or not is_endgame(position):
            return Choice(move, classic.nodes, 1 if classic.was_stopped else CLASSIC_DEPTH)
    return play_with_params(game, CLASSIC_FALLBACK, random, deadline)
