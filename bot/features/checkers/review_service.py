"""Judges each move of a finished game, once for everyone who reads its review."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection
from typing import TypeVar

from pydantic import TypeAdapter

from bot.core.locks import KeyedLocks
from bot.core.service import Resources, Service, reads
from bot.features.checkers.state import CheckersState
from engine.checkers.board import Corner
from engine.checkers.game import Game, Turn
from engine.checkers.rules import Move
from engine.checkers.search import Verdict, judge_move
from engine.checkers.search.hindsight import (
    CHECKING_DEPTH,
    Judgement,
    confirmed_mistakes,
    judge_game,
    next_to_check,
    with_hindsight,
)

NEGLIGIBLE_COST = 0.25
"""In moves."""
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class JudgedMove:
    turn: Turn
    number: int
    """Its position among all the players' moves, from 1."""
    move_number: int
    """Its position among its own player's moves, which is the number that cards show."""
    verdict: Verdict
    line: Sequence[Move]
    """The better move and what follows it, if a deeper search confirmed a mistake."""

    @property
    def cost(self) -> float:
        return self.verdict.cost


@dataclass(frozen=True, slots=True)
class GameReview:
    state: CheckersState
    moves: Sequence[JudgedMove]
    reader: int
    mistakes: Sequence[JudgedMove]
    """The costliest few of the reader's, or of every person's if the reader did not play."""

    @property
    def viewpoint(self) -> Corner:
        """The corner at the bottom, as the reader saw the board while playing."""
        return next(
            (seat.number for seat in self.state.row.seats if seat.user_id == self.reader), 1
        )

    def mistake_after(self, number: int) -> JudgedMove | None:
        """Return the next mistake after a move. After the last comes the first again."""
        others = [move for move in self.mistakes if move.number != number]
        return min(others, key=lambda move: (move.number < number, move.number), default=None)

    def game_before(self, move: JudgedMove) -> Game:
        return self.state.game.before(move.number - 1)


def is_bots_move(state: CheckersState, index: int) -> bool:
    """Return whether the bot made a move, in its own seat or in one that it took over."""
    seat = state.seat(state.game.turns[index].player)
    return bool(seat.level) and state.row.moves[index].user_id is None


def _own_moves(state: CheckersState, reader: int) -> set[int]:
    seats = state.row.seats
    players = {seat.number for seat in seats if seat.user_id == reader}
    return {
        index
        for index, turn in enumerate(state.game.turns)
        if (turn.player in players or not players) and not is_bots_move(state, index)
    }


_JUDGEMENTS = TypeAdapter(list[Judgement])


def _load_judgements(db: Connection, game_id: int) -> list[Judgement]:
    rows = db.execute("SELECT judgements FROM reviews WHERE game_id = ?", (game_id,))
    return next((_JUDGEMENTS.validate_json(text) for (text,) in rows), [])


def _save_judgements(db: Connection, game_id: int, judgements: list[Judgement]) -> None:
    """Store a game's judgements, unless it was erased while it was being judged."""
    db.execute(
        "REPLACE INTO reviews (game_id, judgements) SELECT id, ? FROM games WHERE id = ?",
        (_JUDGEMENTS.dump_json(judgements).decode(), game_id),
    )


class ReviewService(Service):
    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._judging = KeyedLocks()

    @reads
    def stored(self, db: Connection, state: CheckersState, reader: int) -> GameReview | None:
        """Return the review, if it needs no more searching for this reader."""
        judgements, own = _load_judgements(db, state.row.id), _own_moves(state, reader)
        is_complete = judgements and next_to_check(state.game, judgements, own) is None
        return _review(state, judgements, reader) if is_complete else None

    async def judge(self, state: CheckersState, reader: int) -> GameReview:
        """Run the searches that this reader's review still needs, and store their results."""
        async with self._judging[state.row.id]:
            judgements = await self._database.read(_load_judgements, state.row.id)
            steps = judge_game(state.game, _own_moves(state, reader), judgements)
            while updated := await self._search(reader, lambda: next(steps, None)):
                judgements = updated
            await self._database.write(_save_judgements, state.row.id, judgements)
        return _review(state, judgements, reader)

    async def judge_instead(self, review: GameReview, mistake: JudgedMove, move: Move) -> Verdict:
        """Judge another move in a mistake's place. Nothing is stored."""
        if move == mistake.turn.move:
            return mistake.verdict
        search = partial(judge_move, review.game_before(mistake), move, depth=CHECKING_DEPTH)
        return await self._search(review.reader, search)

    async def _search(self, reader: int, search: Callable[[], _T]) -> _T:
        """Queue one search. A whole review at once would hold up live games."""
        async with self._workers.searching.turn(reader, is_live=False):
            return await self._workers.searching.run(search)


def _review(state: CheckersState, judgements: Sequence[Judgement], reader: int) -> GameReview:
    game = state.game
    verdicts = with_hindsight(game, [each.verdict for each in judgements])
    moves = [
        JudgedMove(turn, place, game.move_number(place), verdict, judgement.line)
        for place, (turn, verdict, judgement) in enumerate(
            zip(game.turns, verdicts, judgements, strict=True), start=1
        )
    ]
    mistakes = confirmed_mistakes(game, judgements, _own_moves(state, reader))
    return GameReview(state, moves, reader, [moves[index] for index in mistakes])
