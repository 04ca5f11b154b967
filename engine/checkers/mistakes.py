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


class MissedBlock(NamedTuple):
    """The next player keeps a chain of `steps`, which the better move would have cut."""

    rival: Corner
    steps: int


class MissedSetUp(NamedTuple):
    """The better move makes a chain of `steps` for the next turn, and this one nothing like it."""

    steps: int


class GainedNothing(NamedTuple):
    """It goes sideways or back, where the better move gains `steps`."""

    steps: int


class RanAhead(NamedTuple):
    """The better move brings up a marble that is `steps` further back."""

    steps: int


Reason: TypeAlias = (
    MissedChain
    | GaveLadder
    | BrokeLadder
    | Stranded
    | MissedBlock
    | MissedSetUp
    | GainedNothing
    | RanAhead
)


def reason_for(position: Position, played: Move, better: Move) -> Reason | None:
    """Return the first reason that holds, if any does. The most telling come first."""
    finders = (
        _missed_chain,
        _gave_ladder,
        _broke_ladder,
        _stranded,
        _missed_block,
        _missed_set_up,
        _gained_nothing,
        _ran_ahead,
    )
    return next(filter(None, (find(position, played, better) for find in finders)), None)


def _missed_chain(position: Position, played: Move, better: Move) -> MissedChain | None:
    steps, is_chain = position.advance(better), len(position.checked_path(better)) > 2
    is_longer = steps >= max(position.advance(played), 0) + _MARGIN
    return MissedChain(steps) if is_chain and is_longer else None


def _gave_ladder(position: Position, played: Move, better: Move) -> GaveLadder | None:
    if (rival := _next_rival(position, played)) is None:
        return None
    ladders = _advances(position.after(played), rival)
    steps = max(ladders.values(), default=0)
    otherwise = max(_longest(position, rival), _longest(position.after(better), rival))
    if steps < max(_SHORTEST_LADDER, otherwise + _MARGIN):
        return None
    return GaveLadder(rival, max(ladders, key=ladders.__getitem__), steps)


def _missed_block(position: Position, played: Move, better: Move) -> MissedBlock | None:
    if (rival := _next_rival(position, played)) is None:
        return None
    steps, otherwise = (_longest(position.after(move), rival) for move in (played, better))
    is_blocked = steps >= max(_SHORTEST_LADDER, otherwise + _MARGIN)
    return MissedBlock(rival, steps) if is_blocked and _longest(position, rival) >= steps else None


def _missed_set_up(position: Position, played: Move, better: Move) -> MissedSetUp | None:
    otherwise, steps = (_longest(position.after(move), position.turn) for move in (played, better))
    is_new = steps > _longest(position, position.turn)
    is_long = steps >= max(_SHORTEST_LADDER, otherwise + _MARGIN)
    return MissedSetUp(steps) if is_new and is_long else None


def _gained_nothing(position: Position, played: Move, better: Move) -> GainedNothing | None:
    steps = position.advance(better)
    return GainedNothing(steps) if position.advance(played) <= 0 < steps else None


def _ran_ahead(position: Position, played: Move, better: Move) -> RanAhead | None:
    steps = STEPS_TO_GOAL[position.turn]
    gap = steps[better.start] - steps[played.start]
    return RanAhead(gap) if gap >= _STRANDED_GAP and position.advance(better) > 0 else None


def _next_rival(position: Position, played: Move) -> Corner | None:
    after = position.after(played)
    rivals = [player for player in after.playing if player != position.turn]
    if after.winners(position.turn):
        return None
    return min(rivals, key=lambda player: (player - position.turn) % 6, default=None)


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
    last, gap = straggler(after, player)
    can_hop = any(
        move.start == last and steps > 1 for move, steps in _advances(after, player).items()
    )
    is_helped = position.advance(better) > 0 and straggler(position.after(better), player)[1] < gap
    return Stranded(last, gap) if gap >= _STRANDED_GAP and is_helped and not can_hop else None


def straggler(position: Position, player: Corner) -> tuple[Hole, int]:
    """Return a player's last marble, and how many steps it is behind the next."""
    steps = STEPS_TO_GOAL[player]
    *_, next_to_last, last = sorted(position.marbles(player), key=steps.__getitem__)
    return last, steps[last] - steps[next_to_last]


def _advances(position: Position, player: Corner) -> dict[Move, int]:
    """Map the moves that a player would have on their turn to the steps that each gains."""
    position = replace(position, turn=player)
    return {move: position.advance(move) for move in position.legal_moves()}


def _longest(position: Position, player: Corner) -> int:
    return max(_advances(position, player).values(), default=0)
