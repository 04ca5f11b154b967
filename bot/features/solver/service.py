"""The bot guesses a secret that somebody keeps in their head, and they give the feedback."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from sqlite3 import Connection

from pydantic import BaseModel

from bot.core.request import Request
from bot.core.service import Service, reads, writes
from bot.features.solver import store
from bot.features.solver.store import SessionRow
from engine.bulls.codes import Clue, Feedback, Mode, Variant
from engine.bulls.feedback import check_feedback
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_shape
from engine.bulls.solver import find_candidates, next_guess
from engine.errors import Refusal

SESSION_LIFE = timedelta(hours=1)
"""A solve that has been left for this long is over."""


class Stage(StrEnum):
    ASKING = auto()
    DOUBTING = auto()
    """No dictionary word fits: is the secret unusual, or was an answer wrong?"""
    LOST = auto()
    """Nothing fits, so the bot asks for the secret."""
    SOLVED = auto()


class Progress(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    clues: tuple[Clue, ...] = ()
    unusual: bool = False
    """Whether the person has said that the secret is no dictionary word."""
    stage: Stage = Stage.ASKING
    guess: str = ""
    candidates: int = 0


@dataclass(frozen=True, slots=True)
class SolverSession:
    row: SessionRow
    progress: Progress


class SolverService(Service):
    async def run_if_due(self) -> None:
        await self._database.write(store.delete_idle, self._clock() - SESSION_LIFE)

    @reads
    def next_due(self, db: Connection) -> datetime | None:
        oldest = store.oldest(db)
        return oldest + SESSION_LIFE if oldest else None

    async def start(self, request: Request, variant: Variant) -> SolverSession:
        progress = await self._workers.solving.run(_think, variant, (), unusual=False)
        place = (request.user_id, request.channel_id)
        row = await self._database.write(
            store.create, *place, progress.model_dump_json(), self._clock()
        )
        return SolverSession(row, progress)

    @reads
    def find(self, db: Connection, request: Request) -> SolverSession | None:
        row = store.find(db, request.user_id, request.channel_id)
        return SolverSession(row, Progress.model_validate_json(row.progress)) if row else None

    async def at(self, request: Request, session_id: int, revision: int) -> SolverSession:
        """The solve that a button was drawn for."""
        session = await self.find(request)
        if session is None or session.row.id != session_id:
            raise Refusal("That solve is over. `/solve` starts another.")
        if session.row.revision != revision:
            raise _already_answered()
        return session

    async def answer(self, session: SolverSession, feedback: Feedback) -> SolverSession:
        progress = session.progress
        if progress.stage is not Stage.ASKING:
            raise Refusal("I have no guess waiting for an answer. See my last message.")
        check_feedback(progress.variant.length, feedback)
        clues = (*progress.clues, Clue(progress.guess, feedback))
        return await self._rethink(session, clues, progress.unusual)

    async def take_back(self, session: SolverSession) -> SolverSession:
        return await self._rethink(session, session.progress.clues[:-1], session.progress.unusual)

    async def widen(self, session: SolverSession) -> SolverSession:
        return await self._rethink(session, session.progress.clues, unusual=True)

    async def give_in(self, session: SolverSession) -> SolverSession:
        return await self._save(session, session.progress.model_copy(update={"stage": Stage.LOST}))

    async def reveal(self, session: SolverSession, text: str) -> str:
        secret = read_guess(session.progress.variant, text)
        check_shape(session.progress.variant, secret)
        await self.end(session)
        return secret

    @writes
    def end(self, db: Connection, session: SolverSession) -> None:
        store.delete(db, session.row)

    async def _rethink(
        self, session: SolverSession, clues: tuple[Clue, ...], unusual: bool
    ) -> SolverSession:
        variant = session.progress.variant
        return await self._save(
            session, await self._workers.solving.run(_think, variant, clues, unusual)
        )

    @writes
    def _save(self, db: Connection, session: SolverSession, progress: Progress) -> SolverSession:
        row = store.advance(db, session.row, progress.model_dump_json(), self._clock())
        if row is None:
            raise _already_answered()
        if progress.stage is Stage.SOLVED:
            store.delete(db, row)
        return SolverSession(row, progress)


def _think(variant: Variant, clues: tuple[Clue, ...], unusual: bool) -> Progress:
    candidates, guess = find_candidates(variant, clues), ""
    if not candidates.count:
        stage = Stage.LOST
    elif clues and clues[-1].feedback.bulls == variant.length:
        stage = Stage.SOLVED
    elif candidates.unusual and variant.mode is Mode.WORDS and not unusual:
        stage = Stage.DOUBTING
    else:
        stage, guess = Stage.ASKING, next_guess(variant, clues)
    return Progress(
        variant=variant,
        clues=clues,
        unusual=unusual and candidates.unusual,
        stage=stage,
        guess=guess,
        candidates=candidates.count,
    )


def _already_answered() -> Refusal:
    return Refusal("That has been answered already. Use my latest message.")
