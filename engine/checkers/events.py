"""Finds what is worth remarking on in the latest round of a game."""

from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from engine.checkers.board import Corner, holes_between
from engine.checkers.game import Game, Turn
from engine.checkers.mistakes import straggler
from engine.checkers.rules import Position

LAST_STRETCH, LEFT_BEHIND = 15, 5
"""In steps: the distance to go, and the gap behind the next marble."""
LONG_CHAIN, RUNGS = 3, 2
"""The fewest hops of a longest chain, and the fewest marbles that make a ladder."""
_CLEAR_LEAD = 2


class Kind(Enum):
    LAST_STRETCH = auto()
    LONGEST_CHAIN = auto()
    LADDER_USED = auto()
    LEAD_TAKEN = auto()
    LEAD_LOST = auto()
    LEFT_BEHIND = auto()


class Event(NamedTuple):
    kind: Kind
    size: int
    """The steps to go, the chain's hops, the marbles hopped over, the lead, or the gap."""


def latest_event(game: Game) -> Event | None:
    """Return what has happened since the start of the mover's previous turn, if anything has.

    It is never of the same kind as the last one that this gave them.
    """
    player, turns = game.position.turn, game.turns
    starts = [index for index, turn in enumerate(turns) if turn.player == player]
    rounds = list(pairwise([*starts, len(turns)]))
    if not (rounds and _events(game, *rounds[-1])):  # as on most moves
        return None
    event = last_kind = None
    for start, end in rounds:
        event = next((each for each in _events(game, start, end) if each.kind != last_kind), None)
        last_kind = event.kind if event else last_kind
    return event


def _events(game: Game, start: int, end: int) -> list[Event]:
    """List the events of one round, which begins with the player's own turn."""
    (own, *replies), events = game.turns[start:end], []
    player, before, hops = own.player, own.before, len(own.path) - 1
    after = game.turns[end].before if end < len(game.turns) else game.position
    if (to_go := after.distance(player)) <= LAST_STRETCH < before.distance(player):
        events.append(Event(Kind.LAST_STRETCH, to_go))
    earlier = (turn for turn in game.turns[:start] if turn.player == player)
    is_long = hops >= LONG_CHAIN and before.advance(own.move) > 0
    if is_long and all(len(turn.path) < len(own.path) for turn in earlier):
        events.append(Event(Kind.LONGEST_CHAIN, hops))
    if (rungs := max((_marbles_crossed(reply, player) for reply in replies), default=0)) >= RUNGS:
        events.append(Event(Kind.LADDER_USED, rungs))
    lead = _lead_over_best_rival(after, player)
    if abs(lead) >= _CLEAR_LEAD and lead * _lead_over_best_rival(before, player) < 0:
        events.append(Event(Kind.LEAD_TAKEN if lead > 0 else Kind.LEAD_LOST, abs(lead)))
    if (gap := straggler(after, player)[1]) >= LEFT_BEHIND > straggler(before, player)[1]:
        events.append(Event(Kind.LEFT_BEHIND, gap))
    return events


def _marbles_crossed(turn: Turn, owner: Corner) -> int:
    """Count one player's marbles that a move forward hopped over."""
    if turn.before.advance(turn.move) <= 0:
        return 0
    crossed = {hole for hop in pairwise(turn.path) for hole in holes_between(*hop)}
    return sum(turn.before.cells[hole] == owner for hole in crossed)


def _lead_over_best_rival(position: Position, player: Corner) -> int:
    """Return by how many steps a player is ahead of every rival, or 0 in solitaire."""
    own = position.distance(player)
    rivals = (position.distance(each) for each in position.players if each != player)
    return min(rivals, default=own) - own
