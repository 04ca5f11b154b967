"""Pairing a Swiss round.

Neighbours in the standings are paired, subject to these rules, the most important first: nobody has
a second bye, nobody meets twice, the bye goes to the lowest player who can take it, and nobody gets
three first moves ahead or behind.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from math import ceil, inf, log2
from typing import TypeAlias

Pair: TypeAlias = tuple[int, int]
"""Two players, the first to move first."""

BYE = 0
"""Stands in for the opponent of whoever sits a round out."""
_SECOND_BYE, _SECOND_MEETING, _HIGHER_BYE, _UNFAIR_FIRST_MOVE = 1_000_000, 10_000, 100, 1
_MIN_DEFAULT_ROUNDS = 3


def rounds_for(players: int, asked: int | None) -> int:
    """Return the rounds asked for, or enough to leave one leader, but never a second bye."""
    rounds = asked or max(_MIN_DEFAULT_ROUNDS, ceil(log2(players)))
    return min(rounds, players) if players % 2 else rounds


def pair_round(
    points: Mapping[int, float], history: Sequence[Pair], rounds: int
) -> list[Pair] | None:
    """Pair players who are given best first, or return None if that would take a second bye."""
    met = Counter(frozenset(pair) for pair in history)
    lead, from_bottom = _first_move_leads(history), list(reversed(points))

    def cost(one: int, other: int) -> int:
        meetings = met[frozenset((one, other))]
        if BYE in (one, other):
            return meetings * _SECOND_BYE + from_bottom.index(max(one, other)) * _HIGHER_BYE
        is_unfair = abs(lead[one]) > 1 and abs(lead[other]) > 1 and lead[one] * lead[other] > 0
        return meetings * _SECOND_MEETING + is_unfair * _UNFAIR_FIRST_MOVE

    players = (BYE, *points) if len(points) % 2 else tuple(points)
    # For up to half as many rounds as players, a pairing with no second meeting always exists.
    could_run_out = rounds > len(players) / 2
    pairs = _from_round_robin(players, points, cost) if could_run_out else None
    pairs = pairs or _cheapest(players, cost)
    if any(cost(*pair) >= _SECOND_BYE for pair in pairs):
        return None
    return [_in_order_of_play(pair, lead, history) for pair in pairs]


def _cheapest(players: tuple[int, ...], cost: Callable[[int, int], int]) -> list[Pair]:
    """Pair each player with the nearest below that costs least."""

    @cache
    def best(unpaired: tuple[int, ...]) -> tuple[float, list[Pair]]:
        if not unpaired:
            return 0, []
        first, *rest = unpaired
        least, chosen = inf, list[Pair]()
        for other in sorted(rest, key=partial(cost, first)):
            if cost(first, other) >= least:
                break
            rest_cost, pairs = best(tuple(player for player in rest if player != other))
            if (total := cost(first, other) + rest_cost) < least:
                least, chosen = total, [(first, other), *pairs]
        return least, chosen

    return best(players)[1]


def _from_round_robin(
    players: Sequence[int], points: Mapping[int, float], cost: Callable[[int, int], int]
) -> list[Pair] | None:
    """Choose an unplayed round of a round robin: the cheapest, and then the closest in points."""

    def total_cost(pairs: list[Pair]) -> tuple[int, float]:
        gaps = (points.get(one, 0) - points.get(other, 0) for one, other in pairs)
        return sum(cost(*pair) for pair in pairs), sum(gap**2 for gap in gaps)

    chosen = min(_round_robin(sorted(players)), key=total_cost)
    return chosen if all(cost(*pair) < _SECOND_MEETING for pair in chosen) else None


def _round_robin(players: list[int]) -> Iterator[list[Pair]]:
    """Yield the rounds in which everyone meets once, by the circle method."""
    fixed, *circle = players
    for turn in range(len(circle)):
        row = [fixed, *circle[turn:], *circle[:turn]]
        yield [(row[place], row[-1 - place]) for place in range(len(row) // 2)]


def _first_move_leads(history: Iterable[Pair]) -> Counter[int]:
    """Count how many more times each player has moved first than second."""
    lead = Counter[int]()
    for first, second in history:
        if second != BYE:
            lead[first] += 1
            lead[second] -= 1
    return lead


def _in_order_of_play(pair: Pair, lead: Mapping[int, int], history: Sequence[Pair]) -> Pair:
    """Give the first move to whoever has had fewer, or else had one longer ago. A bye is last."""
    last_first = {first: number for number, (first, _second) in enumerate(history)}
    first, second = sorted(
        pair, key=lambda each: (each == BYE, lead[each], last_first.get(each, -1))
    )
    return first, second
