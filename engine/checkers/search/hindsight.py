"""Making sure of a mistake: by a deeper search, and by what the game went on to show."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.rules import Move
from engine.checkers.search.opponent import choose_move
from engine.checkers.search.review import Verdict, judge_move

MISTAKE_COST = 0.75
"""In moves."""
CHECKING_DEPTH = 4
_LINE_EFFORT = 0.004


class Judgement(NamedTuple):
    verdict: Verdict
    line: list[Move]
    """For a mistake, the better move and what follows it, up to its player's next move."""


def judge_with_care(game: Game, played: Move) -> Judgement:
    """Judge a move. It is a mistake only if a deeper search agrees, and by the lesser cost."""
    verdict = judge_move(game, played)
    if verdict.cost >= MISTAKE_COST:
        deeper = judge_move(game, played, depth=CHECKING_DEPTH)
        verdict = deeper._replace(played_lead=deeper.best_lead - min(verdict.cost, deeper.cost))
    if verdict.cost < MISTAKE_COST:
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
