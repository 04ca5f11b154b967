"""A finished game with the engine's verdict on each move, as one person reads it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.checkers.game.state import CheckersState
from engine.checkers.board import Corner
from engine.checkers.game import Game, Turn
from engine.checkers.mistakes import Reason, reason_for
from engine.checkers.rules import Move
from engine.checkers.search import Verdict
from engine.checkers.search.hindsight import MISTAKE_COST

NEGLIGIBLE_COST = 0.05
"""In moves."""
_COSTLIEST = 3


@dataclass(frozen=True, slots=True)
class Judged:
    turn: Turn
    number: int
    """Its place among everyone's moves, from 1."""
    move_number: int
    """Among its player's own, which is how every card counts."""
    verdict: Verdict
    line: Sequence[Move]
    """The better move and what follows it, if the search took this for a mistake."""

    @property
    def cost(self) -> float:
        return self.verdict.cost

    @property
    def is_mistake(self) -> bool:
        return self.cost >= MISTAKE_COST

    @property
    def reason(self) -> Reason | None:
        return reason_for(self.turn.before, self.turn.move, self.verdict.best)


@dataclass(frozen=True, slots=True)
class GameReview:
    state: CheckersState
    moves: Sequence[Judged]
    reader: int

    @property
    def mistakes(self) -> list[Judged]:
        """The reader's own mistakes, or every person's if the reader did not play."""
        seats = self.state.row.seats
        players = [seat.number for seat in seats if seat.user_id == self.reader]
        players = players or [seat.number for seat in seats if seat.user_id is not None]
        return [
            move
            for move in self.moves
            if move.turn.player in players and move.is_mistake and not self.is_bots(move)
        ]

    def is_bots(self, move: Judged) -> bool:
        """Whether the bot made a move: in its own seat, or in one that somebody had left."""
        has_mover = self.state.row.moves[move.number - 1].user_id is not None
        return bool(self.state.seat(move.turn.player).level) and not has_mover

    @property
    def costliest(self) -> list[Judged]:
        return sorted(self.mistakes, key=lambda move: -move.cost)[:_COSTLIEST]

    @property
    def viewpoint(self) -> Corner:
        """The corner at the bottom, as the reader saw the board while playing."""
        seats = self.state.row.seats
        return seats[1].number if len(seats) == 2 and seats[1].user_id == self.reader else 1

    def mistake_after(self, number: int) -> Judged | None:
        """The next mistake after a move. After the last comes the first again."""
        others = [move for move in self.mistakes if move.number != number]
        return min(others, key=lambda move: (move.number < number, move.number), default=None)

    def game_before(self, move: Judged) -> Game:
        turns = self.state.game.turns
        return Game.resume(turns[0].before, (turn.path for turn in turns[: move.number - 1]))
