"""Each remark on a game is true, and they are few."""

from collections import Counter
from itertools import pairwise
from random import Random

from engine.checkers.board import STEPS_TO_GOAL, holes_between
from engine.checkers.events import LAST_STRETCH, Kind, latest_event
from engine.checkers.game import Game
from engine.checkers.rules import Position
from harness.checkers.players import longest


def lead(position):
    return min(map(position.distance, position.players[1:])) - position.distance(1)


def check(event, game):
    *earlier, own = [turn for turn in game.turns if turn.player == 1]
    position, size = game.position, event.size
    match event.kind:
        case Kind.LAST_STRETCH:
            assert size == position.distance(1) <= LAST_STRETCH
        case Kind.LONGEST_CHAIN:
            assert size == len(own.path) - 1
            assert all(len(turn.path) < len(own.path) for turn in earlier)
        case Kind.LADDER_USED:
            assert size in [
                sum(turn.before.cells[holes_between(*hop)[0]] == 1 for hop in pairwise(turn.path))
                for turn in game.turns[game.turns.index(own) + 1 :]
                if len(turn.path) > 2
            ]
        case Kind.LEAD_TAKEN:
            assert lead(own.before) <= 0 < lead(position) == size
        case Kind.LEAD_LOST:
            assert lead(own.before) >= 0 > lead(position) == -size
        case Kind.LEFT_BEHIND:
            *_, ahead, last = sorted(STEPS_TO_GOAL[1][hole] for hole in position.marbles(1))
            assert size == last - ahead


def test_events_are_true_and_rare_and_never_of_one_kind_twice_in_a_row():
    kinds = Counter()
    for seed in range(12):
        whole, random = Game.begin(Position.start(2 + seed % 2)), Random(seed)
        while not whole.outcome and len(whole.turns) < 200:
            whole = whole.play(longest(whole.position, random))
        games = [whole.before(n) for n, turn in enumerate(whole.turns) if turn.player == 1]
        events = list(map(latest_event, games))
        for event, game in zip(events, games, strict=True):
            kinds[event and event.kind] += 1
            if event:
                check(event, game)
        assert all(one.kind is not other.kind for one, other in pairwise(filter(None, events)))
    assert set(kinds) == {None, *Kind}
    assert kinds[None] > 0.75 * kinds.total()
