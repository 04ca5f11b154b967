"""Judging each move of a finished game, once, for everyone who reads its review."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from weakref import WeakValueDictionary

from bot.core.service import Resources, Service, reads
from bot.features.checkers import review_store
from bot.features.checkers.review_store import Judgement
from bot.features.checkers.state import CheckersState
from engine.checkers.board import Corner
from engine.checkers.game import Game, Turn
from engine.checkers.levels import Level
from engine.checkers.mistakes import Reason, reason_for
from engine.checkers.rules import Move
from engine.checkers.search import Verdict, choose_move, judge_move

NEGLIGIBLE_COST = 0.05
"""In moves, as is the next."""
_MISTAKE_COST = 0.6
_COSTLIEST = 3
_LINE_LENGTH = 3
_LINE_EFFORT = 0.004


@dataclass(frozen=True, slots=True)
class Judged:
    turn: Turn
    number: int
    """Among everyone's moves, from 1, as in the replay."""
    verdict: Verdict
    line: Sequence[Move]
    """How the engine would have gone on. Only a mistake with no `reason` has one."""

    @property
    def cost(self) -> float:
        return cost_of(self.verdict)

    @property
    def is_mistake(self) -> bool:
        return self.cost >= _MISTAKE_COST

    @property
    def reason(self) -> Reason | None:
        return reason_for(self.turn.before, self.turn.move, self.verdict.best)


@dataclass(frozen=True, slots=True)
class Review:
    """As one person reads it."""

    state: CheckersState
    moves: Sequence[Judged]
    reader: int

    @property
    def mistakes(self) -> list[Judged]:
        """The reader's own, or everyone's but the bot's if they did not play."""
        seats = self.state.row.seats
        players = [seat.number for seat in seats if seat.user_id == self.reader]
        players = players or [seat.number for seat in seats if seat.user_id is not None]
        return [move for move in self.moves if move.turn.player in players and move.is_mistake]

    @property
    def costliest(self) -> list[Judged]:
        return sorted(self.mistakes, key=lambda move: -move.cost)[:_COSTLIEST]

    @property
    def viewpoint(self) -> Corner:
        """As the reader saw the board while playing."""
        seats = self.state.row.seats
        return seats[1].number if len(seats) == 2 and seats[1].user_id == self.reader else 1

    def mistake_after(self, number: int) -> Judged | None:
        """After the last comes the first again."""
        others = [move for move in self.mistakes if move.number != number]
        return min(others, key=lambda move: (move.number < number, move.number), default=None)

    def game_before(self, move: Judged) -> Game:
        turns = self.state.game.turns
        return Game.resume(turns[0].before, (turn.path for turn in turns[: move.number - 1]))


class Reviewer(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._judging: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @reads
    def stored(self, db: Connection, state: CheckersState, reader: int) -> Review | None:
        judgements = review_store.load(db, state.row.id)
        return None if judgements is None else _review(state, judgements, reader)

    async def judge(
        self, state: CheckersState, reader: int, on_progress: Callable[[int], Awaitable[None]]
    ) -> Review:
        """Each move takes its own turn at the search pool, so live games never wait long."""
        async with self._judging.setdefault(state.row.id, asyncio.Lock()):
            if review := await self.stored(state, reader):  # by the reader who held the lock
                return review
            game, pool = Game.begin(state.game.turns[0].before), self._workers.searching
            judgements = []
            for turn in state.game.turns:
                async with pool.turn(reader, is_live=False):
                    judgements.append(await pool.run(_judge, game, turn.move))
                game = game.play(turn.path)
                await on_progress(len(judgements))
            await self._database.write(review_store.save, state.row.id, judgements)
        return _review(state, judgements, reader)

    async def judge_instead(self, review: Review, mistake: Judged, move: Move) -> Verdict:
        """Judge another move in a mistake's place. Nothing is stored."""
        if move == mistake.turn.move:
            return mistake.verdict
        pool = self._workers.searching
        async with pool.turn(review.reader, is_live=False):
            return await pool.run(judge_move, review.game_before(mistake), move)


def cost_of(verdict: Verdict) -> float:
    return verdict.best_lead - verdict.played_lead


def _review(state: CheckersState, judgements: Sequence[Judgement], reader: int) -> Review:
    pairs = enumerate(zip(state.game.turns, judgements, strict=True), start=1)
    return Review(state, [Judged(turn, number, *its) for number, (turn, its) in pairs], reader)


def _judge(game: Game, played: Move) -> Judgement:
    verdict = judge_move(game, played)
    if cost_of(verdict) < _MISTAKE_COST or reason_for(game.position, played, verdict.best):
        return Judgement(verdict, [])
    line, game = [verdict.best], game.play(verdict.best)
    while len(line) < _LINE_LENGTH and not game.outcome:
        line.append(choose_move(game, Level.MASTER, seed=0, effort=_LINE_EFFORT).move)
        game = game.play(line[-1])
    return Judgement(verdict, line)
