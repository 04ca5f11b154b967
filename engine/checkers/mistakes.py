"""Why a move was worse than another, in facts that can be checked on the board."""

from dataclasses import replace
from typing import NamedTuple, TypeAlias

from engine.checkers.board import STEPS_TO_GOAL, Corner, Hole
from engine.checkers.rules import Move, Position

_MARGIN = 2
"""In steps, as are the rest. A smaller difference between two moves explains nothing."""
_SHORTEST_LADDER = 4
_STRANDED_GAP = 3


class MissedChain(NamedTuple):
    """The better move is a chain that gains `steps`, which is far more than the one played."""

    steps: int


class GaveLadder(NamedTuple):
    """The next player now has a longer move than before, or than the better move would leave."""

    rival: Corner
    move: Move
    steps: int


class BrokeLadder(NamedTuple):
    """Another marble had this move, which the better one keeps. Nothing left comes near it."""

    move: Move
    steps: int


class Stranded(NamedTuple):
    """The last marble is `steps` behind the next, with no hop forward. The better move helps it."""

    hole: Hole
    steps: int


Reason: TypeAlias = MissedChain | GaveLadder | BrokeLadder | Stranded


def reason_for(position: Position, played: Move, better: Move) -> Reason | None:
    """Give the first reason that holds, if any does."""
    return (
        _missed_chain(position, played, better)
        or _gave_ladder(position, played, better)
        or _broke_ladder(position, played, better)
        or _stranded(position, played, better)
    )


def _missed_chain(position: Position, played: Move, better: Move) -> MissedChain | None:
    steps, is_chain = position.advance(better), len(position.checked_path(better)) > 2
    is_longer = steps >= max(position.advance(played), 0) + _MARGIN
    return MissedChain(steps) if is_chain and is_longer else None


def _gave_ladder(position: Position, played: Move, better: Move) -> GaveLadder | None:
    after = position.after(played)
    rivals = [player for player in after.playing if player != position.turn]
    if not rivals or after.winners(position.turn):
        return None
    rival = min(rivals, key=lambda player: (player - position.turn) % 6)
    ladders = _advances(after, rival)
    steps = max(ladders.values(), default=0)
    otherwise = max(_longest(position, rival), _longest(position.after(better), rival))
    if steps < max(_SHORTEST_LADDER, otherwise + _MARGIN):
        return None
    return GaveLadder(rival, max(ladders, key=ladders.__getitem__), steps)


def _broke_ladder(position: Position, played: Move, better: Move) -> BrokeLadder | None:
    player = position.turn
    kept = _advances(position.after(better), player)
    ladders = {
        move: steps
        for move, steps in _advances(position, player).items()
        if move in kept and move.start != played.start
    }
    steps = max(ladders.values(), default=0)
    if steps < max(_SHORTEST_LADDER, _longest(position.after(played), player) + _MARGIN):
        return None
    return BrokeLadder(max(ladders, key=ladders.__getitem__), steps)


def _stranded(position: Position, played: Move, better: Move) -> Stranded | None:
    player, after = position.turn, position.after(played)
    last, gap = _straggler(after, player)
    can_hop = any(
        move.start == last and steps > 1 for move, steps in _advances(after, player).items()
    )
    if gap < _STRANDED_GAP or can_hop or gap <= _straggler(position.after(better), player)[1]:
        return None
    return Stranded(last, gap)


def _straggler(position: Position, player: Corner) -> tuple[Hole, int]:
    steps = STEPS_TO_GOAL[player]
    *_, next_to_last, last = sorted(position.marbles(player), key=steps.__getitem__)
    return last, steps[last] - steps[next_to_last]


def _advances(position: Position, player: Corner) -> dict[Move, int]:
    """A player's moves, were it their turn, and what each gains."""
    position = replace(position, turn=player)
    return {move: position.advance(move) for move in position.legal_moves()}


def _longest(position: Position, player: Corner) -> int:
    return max(_advances(position, player).values(), default=0)
