"""Judging a move that was played, for the review of a finished game."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.checkers.board import Corner, opposite
from engine.checkers.game import Game
from engine.checkers.rules import Move, Position
from engine.checkers.search.alphabeta import DEPTHS, Search
from engine.checkers.search.deepening import deepen
from engine.checkers.search.endgame import solve_endgame
from engine.checkers.search.evaluation import DECISIVE, EvaluatedBoard, evaluate
from engine.checkers.search.limits import Budget
from engine.checkers.search.moves import ANY_RETREAT, pack_all
from engine.checkers.search.network import MOVE, NetworkKind, learned
from engine.checkers.search.progress import is_endgame
from engine.checkers.search.rollouts import Rollouts, add_leads, compare
from engine.errors import Refusal

_NODES = 700_000
"""For finding the best move. Scoring it beside the one played may take as many again."""
_RUN_NODES = _NODES // 3
_ROUNDS, _RECOUNTS = 3, 200
_TEMPO = 0.5
"""Of two players who need as many moves, the one whose turn it is leads by this."""


class Verdict(NamedTuple):
    """A lead is in moves, over the strongest rival. In solitaire it is minus the moves needed."""

    best: Move
    best_lead: float
    played_lead: float

    @property
    def cost(self) -> float:
        return self.best_lead - self.played_lead


def judge_move(game: Game, played: Move, *, depth: float = 1) -> Verdict:
    """Compare a move with the best that a short search finds. The answer never varies.

    `depth` multiplies the budget of nodes. Raises `Refusal` if the game is over or the move is
    illegal. Several threads may call this at once.
    """
    if game.outcome:
        raise Refusal("The game is over.")
    position = game.position
    position.checked_path(played)
    if len(position.players) > 2:
        verdict = _judge_in_crowd(position, played, depth)
    elif is_endgame(position) and (run := solve_endgame(position, Budget.of(_RUN_NODES * depth))):
        leads = {move: _race_lead(position, move, depth) for move in {run.move, played}}
        verdict = Verdict(run.move, leads[run.move], leads[played])
    elif len(position.players) == 2:
        verdict = _judge_in_duel(game, played, depth)
    else:
        lead = _race_lead(position, played, depth)
        verdict = Verdict(played, lead, lead)
    if verdict.played_lead >= verdict.best_lead:
        return Verdict(played, verdict.played_lead, verdict.played_lead)
    return verdict


def _judge_in_duel(game: Game, played: Move, effort: float) -> Verdict:
    position = game.position
    network = learned(NetworkKind.DUEL, position.rules)
    search = Search.of(game, network, Budget.of(_NODES * effort))
    best = deepen(search, dict.fromkeys(position.legal_moves(), 0), DEPTHS)

    def lead_after(move: Move) -> float:
        alone = Search.of(game, network, Budget.of(_NODES // 2 * effort))
        score = deepen(alone, {move: 0}, DEPTHS[: best.depth]).score
        if abs(score) < DECISIVE:
            return score / MOVE
        # The search knows who wins, but not by how much.
        lead = _race_lead(position, move, effort)
        return max(lead, _TEMPO) if score > 0 else min(lead, -_TEMPO)

    best_lead = lead_after(best.move)
    return Verdict(best.move, best_lead, best_lead if played == best.move else lead_after(played))


def _judge_in_crowd(position: Position, played: Move, effort: float) -> Verdict:
    budget, network = Budget.of(_NODES * effort), learned(NetworkKind.CROWD, position.rules)
    rollouts = Rollouts.of(position, network, budget, _ROUNDS, stake=0)
    best = compare(rollouts, dict.fromkeys(position.legal_moves(), 0), seed=0).move
    # Use a new seed, or a move that was picked by chance would be overrated.
    recount = rollouts._replace(budget=Budget.of(_NODES * effort))
    totals = np.zeros(2, np.int64)
    done = add_leads(recount, pack_all([best, played]), _NODES, int(_RECOUNTS * effort), totals)
    best_lead, played_lead = (totals / done / MOVE).tolist()
    return Verdict(best, best_lead, played_lead)


def _race_lead(position: Position, move: Move, effort: float) -> float:
    """Return the lead after a move as if nobody could get in another's way any more."""
    player, after = position.turn, position.after(move)
    own = _moves_needed(after, player, effort)
    if len(position.players) == 1:
        return -own
    return _moves_needed(after, opposite(player), effort) - own - _TEMPO


def _moves_needed(position: Position, player: Corner, effort: float) -> float:
    if position.has_won(player):
        return 0.0
    position = replace(position, turn=player)
    if run := solve_endgame(position, Budget.of(_RUN_NODES * effort)):
        return float(run.depth)
    state = EvaluatedBoard.of(position, learned(NetworkKind.SOLO, position.rules), ANY_RETREAT)
    return max(-evaluate(state, player) / MOVE, 1.0)
