"""Finds the mistakes in a game, and confirms them by a deeper search and by later moves."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.rules import Move, Position
from engine.checkers.search.opponent import choose_move
from engine.checkers.search.review import Verdict, judge_move

SHOWN_COST = 1
"""In moves. It is high enough that a larger search seldom clears a move that was shown."""
QUICK_DEPTH, CHECKING_DEPTH = 0.1, 4
MISTAKES_SHOWN = 3
_CLEAR_LEAD, _NEARLY_HOME = 2, 25
"""In moves, and in steps."""
_LINE_EFFORT = 0.004


class Judgement(NamedTuple):
    verdict: Verdict
    line: list[Move]
    """For a confirmed mistake, the better move and what follows, up to its player's next move."""


def judge_game(
    game: Game, own: Container[int], known: Sequence[Judgement] = ()
) -> Iterator[list[Judgement]]:
    """Judge every move quickly, and then check the costliest of `own` with a deeper search.

    Yield the judgements so far after each search, so that a caller can queue them one at a time.
    """
    judgements, before = list(known), game.before(len(known))
    for turn in game.turns[len(known) :]:
        judgements.append(Judgement(judge_move(before, turn.move, depth=QUICK_DEPTH), []))
        before = before.play(turn.path)
        yield judgements
    while (n := next_to_check(game, judgements, own)) is not None:
        judgements[n] = _check_mistake(game.before(n), game.turns[n].move, judgements[n].verdict)
        yield judgements


def confirmed_mistakes(
    game: Game, judgements: Sequence[Judgement], own: Container[int]
) -> list[int]:
    """Return the indices of the costliest mistakes among `own` that a deeper search confirmed."""
    return [n for n in _suspects(game, judgements, own) if judgements[n].line][:MISTAKES_SHOWN]


def next_to_check(game: Game, judgements: Sequence[Judgement], own: Container[int]) -> int | None:
    """Return the index of the costliest move that is unchecked, until enough are confirmed."""
    if len(confirmed_mistakes(game, judgements, own)) == MISTAKES_SHOWN:
        return None
    return next((n for n in _suspects(game, judgements, own) if not judgements[n].line), None)


def _suspects(game: Game, judgements: Sequence[Judgement], own: Container[int]) -> list[int]:
    verdicts = with_hindsight(game, [each.verdict for each in judgements])
    suspects = [
        n
        for n, verdict in enumerate(verdicts)
        if n in own
        and verdict.cost >= SHOWN_COST
        and not _is_decided(game.turns[n].before, verdict)
    ]
    return sorted(suspects, key=lambda n: -verdicts[n].cost)


def _is_decided(position: Position, verdict: Verdict) -> bool:
    """Return whether a game is nearly over, and one side is well ahead after either move."""
    is_clear = verdict.played_lead >= _CLEAR_LEAD or verdict.best_lead <= -_CLEAR_LEAD
    is_late = min(map(position.distance, position.players)) <= _NEARLY_HOME
    return len(position.players) > 1 and is_clear and is_late


def _check_mistake(game: Game, played: Move, quick: Verdict) -> Judgement:
    """Judge a move again by a deeper search. It costs the lesser of what the two searches say."""
    deeper = judge_move(game, played, depth=CHECKING_DEPTH)
    verdict = deeper._replace(played_lead=deeper.best_lead - min(quick.cost, deeper.cost))
    if verdict.cost < SHOWN_COST:
        return Judgement(verdict, [])
    line, game = [verdict.best], game.play(verdict.best)
    while len(line) <= len(game.position.playing) and not game.outcome:
        line.append(choose_move(game, Level.MASTER, seed=0, effort=_LINE_EFFORT).move)
        game = game.play(line[-1])
    return Judgement(verdict, line)


def with_hindsight(game: Game, verdicts: Sequence[Verdict]) -> list[Verdict]:
    """Raise each move's lead to what its player went on to have, less any gift from a rival.

    With three or more, no rival's loss is one player's gain, so those verdicts stand.
    """
    seats, revised = len(game.position.players), list(verdicts)
    for index in reversed(range(len(revised) - seats if seats <= 2 else 0)):
        verdict, turn = revised[index], game.turns[index]
        if game.turns[index + seats].player != turn.player:  # somebody had to pass
            continue
        # In solitaire a lead is minus the moves needed, and the next move is one of them.
        since = 1 if seats == 1 else revised[index + 1].cost
        shown = revised[index + seats].best_lead - since
        if shown >= verdict.best_lead:
            lead = shown if seats == 1 else verdict.best_lead
            revised[index] = Verdict(turn.move, lead, lead)
        elif shown > verdict.played_lead:
            revised[index] = verdict._replace(played_lead=shown)
    return revised
