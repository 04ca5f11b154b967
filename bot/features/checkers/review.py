"""Judging each move of a finished game."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from bot.core.service import Service
from bot.features.checkers.state import CheckersState
from engine.checkers.game import Game, Turn
from engine.checkers.search import Verdict, judge_move

_COSTLIEST = 3
_NEGLIGIBLE_COST = 0.05
"""In moves."""


class Judged(NamedTuple):
    turn: Turn
    number: int
    """Among everyone's moves, from 1, as in the replay."""
    verdict: Verdict

    @property
    def cost(self) -> float:
        return self.verdict.best_lead - self.verdict.played_lead


class Reviewer(Service):
    async def judge_moves(self, state: CheckersState, user_id: int) -> AsyncIterator[Judged]:
        """Each move takes its own turn at the search pool, so live games never wait long."""
        game, pool = Game.begin(state.game.turns[0].before), self._workers.searching
        for turn in state.game.turns:
            async with pool.turn(user_id, is_live=False):
                verdict = await pool.run(judge_move, game, turn.move)
            game = game.play(turn.path)
            yield Judged(turn, len(game.turns), verdict)


def costliest(state: CheckersState, judged: Sequence[Judged], user_id: int) -> list[Judged]:
    """The worst of someone's own moves, or of everyone's but the bot's if they did not play."""
    seats = state.row.seats
    players = [seat.number for seat in seats if seat.user_id == user_id]
    players = players or [seat.number for seat in seats if seat.user_id is not None]
    slips = [
        move for move in judged if move.turn.player in players and move.cost > _NEGLIGIBLE_COST
    ]
    return sorted(slips, key=lambda move: -move.cost)[:_COSTLIEST]
