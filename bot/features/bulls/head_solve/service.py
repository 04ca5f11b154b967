"""Choosing each guess of a head solve, from the feedback that has been given."""

from sqlite3 import Connection

from bot.core.request import Request
from bot.core.service import Service, reads, writes
from bot.features.bulls.head_solve import store
from bot.features.bulls.head_solve.state import Deductions, HeadSolve, Stage
from engine.bulls.codes import Clue, Feedback, Mode, Variant
from engine.bulls.feedback import check_feedback
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_shape
from engine.bulls.solver import find_candidates, next_guess
from engine.errors import Refusal


class HeadSolveService(Service):
    async def start(self, request: Request, variant: Variant) -> HeadSolve:
        known = await self._workers.solving.run(_think, variant, (), unusual=False)
        return await self._database.write(store.create, request, known, self._clock.now())

    @reads
    def find(self, db: Connection, request: Request) -> HeadSolve | None:
        return store.find(db, request)

    async def at(self, request: Request, solve_id: int, revision: int) -> HeadSolve:
        """The solve that a button was drawn for."""
        solve = await self.find(request)
        if solve is None or solve.id != solve_id:
            raise Refusal("That solve is over. `/solve` starts another.")
        if solve.revision != revision:
            raise _already_answered()
        return solve

    async def answer(self, solve: HeadSolve, feedback: Feedback) -> HeadSolve:
        known = solve.known
        if known.stage is not Stage.ASKING:
            raise Refusal("I have no guess waiting for an answer. See my last message.")
        check_feedback(known.variant.length, feedback)
        clues = (*known.clues, Clue(known.guess, feedback))
        return await self._rethink(solve, clues, known.unusual)

    async def take_back(self, solve: HeadSolve) -> HeadSolve:
        return await self._rethink(solve, solve.known.clues[:-1], solve.known.unusual)

    async def widen(self, solve: HeadSolve) -> HeadSolve:
        return await self._rethink(solve, solve.known.clues, unusual=True)

    async def give_in(self, solve: HeadSolve) -> HeadSolve:
        return await self._save(solve, solve.known.model_copy(update={"stage": Stage.LOST}))

    async def reveal(self, solve: HeadSolve, text: str) -> str:
        secret = read_guess(solve.known.variant, text)
        check_shape(solve.known.variant, secret)
        await self.end(solve)
        return secret

    @writes
    def end(self, db: Connection, solve: HeadSolve) -> None:
        store.delete(db, solve)

    @writes
    def expire(self, db: Connection, solve_id: int) -> None:
        store.delete_if_over(db, solve_id, self._clock.now())

    async def _rethink(self, solve: HeadSolve, clues: tuple[Clue, ...], unusual: bool) -> HeadSolve:
        variant = solve.known.variant
        return await self._save(
            solve, await self._workers.solving.run(_think, variant, clues, unusual)
        )

    @writes
    def _save(self, db: Connection, solve: HeadSolve, known: Deductions) -> HeadSolve:
        saved = store.advance(db, solve, known, self._clock.now())
        if saved is None:
            raise _already_answered()
        if known.stage is Stage.SOLVED:
            store.delete(db, saved)
        return saved


def _think(variant: Variant, clues: tuple[Clue, ...], unusual: bool) -> Deductions:
    candidates, guess = find_candidates(variant, clues), ""
    if not candidates.count:
        stage = Stage.LOST
    elif clues and clues[-1].feedback.bulls == variant.length:
        stage = Stage.SOLVED
    elif candidates.unusual and variant.mode is Mode.WORDS and not unusual:
        stage = Stage.DOUBTING
    else:
        stage, guess = Stage.ASKING, next_guess(variant, clues)
    return Deductions(
        variant=variant,
        clues=clues,
        unusual=unusual and candidates.unusual,
        stage=stage,
        guess=guess,
        candidates=candidates.count,
    )


def _already_answered() -> Refusal:
    return Refusal("That has been answered already. Use my latest message.")
