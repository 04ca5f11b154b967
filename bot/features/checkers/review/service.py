"""Judging each move of a finished game, once, for everyone who reads its review."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from sqlite3 import Connection
from weakref import WeakValueDictionary

from bot.core.service import Resources, Service, reads
from bot.features.checkers.game.state import CheckersState
from bot.features.checkers.review import store
from bot.features.checkers.review.state import MISTAKE_COST, GameReview, Judged, cost_of
from bot.features.checkers.review.store import Judgement
from engine.checkers.game import Game
from engine.checkers.levels import Level
from engine.checkers.mistakes import reason_for
from engine.checkers.rules import Move
from engine.checkers.search import Verdict, choose_move, judge_move

_LINE_LENGTH = 3
_LINE_EFFORT = 0.004


class Reviewer(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._judging: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @reads
    def stored(self, db: Connection, state: CheckersState, reader: int) -> GameReview | None:
        judgements = store.load(db, state.row.id)
        return None if judgements is None else _review(state, judgements, reader)

    async def judge(
        self, state: CheckersState, reader: int, on_progress: Callable[[int], Awaitable[None]]
    ) -> GameReview:
        """Judge every move. Each takes its own turn at the search pool, so live games go on."""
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
            await self._database.write(store.save, state.row.id, judgements)
        return _review(state, judgements, reader)

    async def judge_instead(self, review: GameReview, mistake: Judged, move: Move) -> Verdict:
        """Judge another move in a mistake's place. Nothing is stored."""
        if move == mistake.turn.move:
            return mistake.verdict
        pool = self._workers.searching
        async with pool.turn(review.reader, is_live=False):
            return await pool.run(judge_move, review.game_before(mistake), move)


def _review(state: CheckersState, judgements: Sequence[Judgement], reader: int) -> GameReview:
    pairs = enumerate(zip(state.game.turns, judgements, strict=True), start=1)
    return GameReview(state, [Judged(turn, number, *its) for number, (turn, its) in pairs], reader)


def _judge(game: Game, played: Move) -> Judgement:
    verdict = judge_move(game, played)
    if cost_of(verdict) < MISTAKE_COST or reason_for(game.position, played, verdict.best):
        return Judgement(verdict, [])
    line, game = [verdict.best], game.play(verdict.best)
    while len(line) < _LINE_LENGTH and not game.outcome:
        line.append(choose_move(game, Level.MASTER, seed=0, effort=_LINE_EFFORT).move)
        game = game.play(line[-1])
    return Judgement(verdict, line)
