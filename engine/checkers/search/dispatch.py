"""Which moves a level considers, and which search decides among them."""

from random import Random

from engine.checkers.game import Game
from engine.checkers.rules import Move, Position
from engine.checkers.search import alphabeta, bestreply
from engine.checkers.search.alphabeta import Search
from engine.checkers.search.bestreply import BestReply
from engine.checkers.search.deepening import deepen
from engine.checkers.search.endgame import solve_endgame
from engine.checkers.search.evaluation import SearchResult
from engine.checkers.search.level_params import LAPSE, LevelParams
from engine.checkers.search.limits import Budget
from engine.checkers.search.network import MOVE, NetworkKind
from engine.checkers.search.progress import (
    form,
    is_endgame,
    is_stuck,
    moves_letting_rivals_out,
    record_moves,
    repetitions,
)
from engine.checkers.search.rollouts import Rollouts, compare

_REPETITION_COST = MOVE // 2
_OPENING_DISTANCES = {10: 110, 15: 150}
"""By the number of marbles a side: ten steps from the start."""
_OPENING_NOISE = MOVE // 8
"""Makes games vary, during the first few moves, when several are about as good."""
_STAKE = 2 * MOVE
_WAY_OUT_NODES = 500_000
"""What any level may spend on a way out when it is stuck, so that none lets a game stall."""


def find_move(game: Game, params: LevelParams, random: Random, budget: Budget) -> SearchResult:
    """Find a move for the player whose turn it is, in a game that is not over."""
    if random.random() < params.lapse_chance(form(game)):
        params = LAPSE
    position, stuck = game.position, is_stuck(game, is_patient=params.is_thorough)
    solves_endgame = (params.is_thorough or stuck) and is_endgame(position)
    is_last_chance = game.turns_to_stall <= len(position.players)
    if solves_endgame and not is_last_chance and (run := _plan(position, budget, record=0)):
        return run
    if not stuck:
        moves = _noticed_moves(position, params, random)
    elif advances := record_moves(game):
        moves = advances
    elif run := _plan(position, budget, game.best_distances[position.turn]):
        return run
    else:  # Unless a rival makes room, a stall is coming, and it is won by distance.
        options = moves_letting_rivals_out(position) or list(position.legal_moves())
        furthest = max(map(position.advance, options))
        moves = [move for move in options if position.advance(move) == furthest]
    return _search(game, moves, params, random, budget)


def _plan(position: Position, budget: Budget, record: int) -> SearchResult | None:
    nodes = budget.nodes
    nodes.allowed = max(nodes.allowed, nodes.spent + _WAY_OUT_NODES)
    return solve_endgame(position, budget, record)


def _search(
    game: Game, moves: list[Move], params: LevelParams, random: Random, budget: Budget
) -> SearchResult:
    position, repeated = game.position, repetitions(game)
    is_opening = position.distance(position.turn) > _OPENING_DISTANCES[position.rules.marbles]
    noise = max(params.noise, _OPENING_NOISE) if is_opening else params.noise
    biases = {move: random.randint(0, noise) - _REPETITION_COST * repeated[move] for move in moves}
    seats, depth = len(position.players), params.depth if len(moves) > 1 else 1
    network = params.evaluation(NetworkKind.among(seats), position.rules)
    if seats == 2:
        return deepen(Search.of(game, network, budget), biases, alphabeta.DEPTHS[:depth])
    # With more still playing, Best-Reply Search would give up its own game to thwart one rival.
    if seats > 2 and len(position.playing) <= 3:
        depths = bestreply.DEPTHS[: (depth + 1) // 2]
        return deepen(BestReply.of(position, network, budget), biases, depths)
    rounds = depth // 2 if seats > 1 else 0
    rollouts = Rollouts.of(position, network, budget, rounds, _STAKE)
    return compare(rollouts, biases, random.getrandbits(32))


def _noticed_moves(position: Position, params: LevelParams, random: Random) -> list[Move]:
    """Overlook moves as a person does: the longer the chain the likelier, but never a win."""
    noticed = []
    for start in position.marbles(position.turn):
        for end, path in position.paths_from(start).items():
            move, further_hops = Move(start, end), len(path) - 2
            is_seen = random.random() < params.alertness**further_hops
            if is_seen and (params.is_thorough or position.advance(move) >= 0):
                noticed.append(move)
            elif position.after(move).has_won(position.turn):
                return [move]
    # Where marbles may only pass through a corner, every move can be a long chain.
    return noticed or list(position.legal_moves())
