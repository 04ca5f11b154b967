"""Head solves: the bot guesses a secret that is kept in someone's head, or by a game elsewhere."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from sqlite3 import Connection, Row
from typing import TypeAlias

from bot.core.request import Request
from bot.core.service import Resources, Schedule, Service, new_id, reads, writes
from bot.features.bulls.options import word_language
from engine.bulls.codes import Clue, Feedback, Mode, Variant, score
from engine.bulls.feedback import check_feedback
from engine.bulls.languages import Language
from engine.bulls.pasted import detect_clues, merged, read_clues, split_clues
from engine.bulls.progress import SolveProgress, Stage, next_step
from engine.bulls.reading import read_told_secret
from engine.bulls.rules import check_shape
from engine.errors import Refusal


@dataclass(frozen=True, slots=True)
class HeadSolve:
    request: Request
    id: int
    revision: int
    progress: SolveProgress

    @property
    def key(self) -> tuple[int, int]:
        """The fields that identify this step in a button."""
        return self.id, self.revision


OpenClues: TypeAlias = Callable[[Request], Awaitable[list[Clue]]]
"""Lists the clues that someone has in their unfinished games of one kind."""

_LIFETIME_SECONDS = 24 * 60 * 60
_ENDS_AT = f"iif(active_at > :now + {_LIFETIME_SECONDS}, :now, active_at + {_LIFETIME_SECONDS})"
"""A time in the future came from a wrong clock, so that solve expires now."""


def _as_stored(progress: SolveProgress) -> str:
    """Leave out a winning clue, which is the secret. The rest lets a win be taken back."""
    if progress.stage is Stage.SOLVED:
        progress = progress.model_copy(update={"clues": progress.clues[:-1], "names": ()})
    return progress.model_dump_json()


def expiry_schedule(db: Connection, now: datetime) -> Schedule:
    query = f"SELECT id, {_ENDS_AT} FROM head_solves ORDER BY 2"
    return db.execute(query, {"now": now.timestamp()})


class HeadSolveService(Service):
    def __init__(self, resources: Resources, open_games: Sequence[OpenClues]) -> None:
        super().__init__(resources)
        self._open_games = open_games

    async def start(self, request: Request, variant: Variant) -> HeadSolve:
        progress = SolveProgress(variant=variant)
        return await self._create(request, await self._next_step(request, progress))

    async def start_from_clues(
        self, request: Request, text: str, mode: str | None = None, language: str | None = None
    ) -> HeadSolve:
        chosen = Mode(mode) if mode else None, Language(language) if language else None
        variant, clues = await self._workers.solving.run(
            detect_clues, text, word_language(), *chosen
        )
        progress = SolveProgress(variant=variant, clues=tuple(clues), is_elsewhere=True)
        return await self._create(request, await self._next_step(request, progress))

    async def add_clues(self, solve: HeadSolve, text: str) -> HeadSolve:
        added = read_clues(solve.progress.variant, split_clues(text))
        return await self._recompute(solve, clues=tuple(merged(solve.progress.clues, added)))

    @reads
    def find(self, db: Connection, request: Request) -> HeadSolve | None:
        query = "SELECT * FROM head_solves WHERE user_id = ? AND channel_id = ?"
        for row in db.execute(query, (request.user_id, request.channel_id)):
            progress = SolveProgress.model_validate_json(row["progress"])
            return HeadSolve(request, row["id"], row["revision"], progress)
        return None

    async def at(self, request: Request, solve_id: int, revision: int) -> HeadSolve:
        """Return the solve that a button was drawn for."""
        solve = await self.find(request)
        if solve is None or solve.id != solve_id:
            raise Refusal("I've stopped guessing that secret. `/solve` starts again.")
        if solve.revision != revision:
            raise _already_answered()
        return solve

    async def answer(self, solve: HeadSolve, feedback: Feedback) -> HeadSolve:
        progress = solve.progress
        if progress.stage is not Stage.ASKING:
            raise Refusal("I have no guess waiting for an answer. See my last message.")
        check_feedback(progress.variant.length, feedback)
        clues = (*progress.clues, Clue(progress.guess, feedback))
        return await self._recompute(solve, clues=clues)

    async def take_back(self, solve: HeadSolve) -> HeadSolve:
        clues, is_won = solve.progress.clues, solve.progress.stage is Stage.SOLVED
        return await self._recompute(solve, clues=clues if is_won else clues[:-1])

    async def allow_unusual(self, solve: HeadSolve) -> HeadSolve:
        return await self._recompute(solve, unusual=True)

    async def ask_for_secret(self, solve: HeadSolve) -> HeadSolve:
        return await self._save(
            solve, solve.progress.model_copy(update={"stage": Stage.NOTHING_FITS})
        )

    async def reveal(self, solve: HeadSolve, text: str) -> tuple[HeadSolve, str]:
        """Check every answer against the secret. The solve continues only if one was wrong."""
        progress = solve.progress
        secret = read_told_secret(progress.variant, text)
        check_shape(progress.variant, secret)
        corrected = tuple(Clue(guess, score(secret, guess)) for guess, _said in progress.clues)
        if corrected == progress.clues:
            await self.end(solve)
            return solve, secret
        changes = {"stage": Stage.CORRECTING, "mended": corrected}
        return await self._save(solve, progress.model_copy(update=changes)), secret

    async def correct_answers(self, solve: HeadSolve) -> HeadSolve:
        """Correct the wrong answers, and go on from there."""
        clues: list[Clue] = []
        for clue in solve.progress.mended:
            clues.append(clue)
            if clue.feedback.bulls == solve.progress.variant.length:
                break
        return await self._recompute(solve, clues=tuple(clues), unusual=True, was_corrected=True)

    @writes
    def end(self, db: Connection, solve: HeadSolve) -> None:
        db.execute("DELETE FROM head_solves WHERE id = ?", (solve.id,))

    @writes
    def expire(self, db: Connection, solve_id: int) -> list[Row]:
        """Delete a solve if it has expired, and return its `user_id` and `channel_id`."""
        return db.execute(
            f"""DELETE FROM head_solves WHERE id = :id AND {_ENDS_AT} <= :now
                RETURNING user_id, channel_id""",
            {"id": solve_id, "now": self._clock.now().timestamp()},
        ).fetchall()

    async def _recompute(self, solve: HeadSolve, **changes: object) -> HeadSolve:
        progress = solve.progress.model_copy(update=changes)
        return await self._save(solve, await self._next_step(solve.request, progress))

    async def _next_step(self, request: Request, progress: SolveProgress) -> SolveProgress:
        # Only the clues that they have seen are compared. Comparing with a secret would leak it.
        for open_clues in self._open_games if progress.is_elsewhere else ():
            if set(progress.clues) & set(await open_clues(request)):
                raise Refusal(
                    "Those clues are from a daily, a race or a duel that you are still playing. "
                    "Finish it first."
                )
        return await self._workers.solving.run(next_step, progress)

    @writes
    def _create(self, db: Connection, request: Request, progress: SolveProgress) -> HeadSolve:
        """Store a new solve, replacing any that this person has here."""
        solve_id, now = new_id(db, "head_solves"), self._clock.now().timestamp()
        db.execute(
            """REPLACE INTO head_solves (id, user_id, channel_id, progress, active_at)
                VALUES (?, ?, ?, ?, ?)""",
            (solve_id, request.user_id, request.channel_id, _as_stored(progress), now),
        )
        return HeadSolve(request, solve_id, 0, progress)

    @writes
    def _save(self, db: Connection, solve: HeadSolve, progress: SolveProgress) -> HeadSolve:
        """Store the next step, unless another has been stored since `solve` was read."""
        updated = db.execute(
            """UPDATE head_solves SET progress = ?, revision = revision + 1, active_at = ?
                WHERE id = ? AND revision = ?""",
            (_as_stored(progress), self._clock.now().timestamp(), *solve.key),
        )
        if not updated.rowcount:
            raise _already_answered()
        return HeadSolve(solve.request, solve.id, solve.revision + 1, progress)


def _already_answered() -> Refusal:
    return Refusal("That has been answered already. Use my latest message.")
