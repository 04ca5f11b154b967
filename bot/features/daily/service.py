"""The daily puzzles: one of each mode a day, the same for everyone on this bot."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from sqlite3 import Connection
from typing import NamedTuple

from bot.core import names, servers
from bot.core.request import Request
from bot.core.service import Service, reads, writes
from bot.core.zones import LAST_ZONE, ONE_DAY, date_in, moment_in
from bot.features.bulls.typed import fits
from bot.features.daily import days, post_store, records, store
from bot.features.daily.store import AnyDaily, DailyPuzzle, Standing, Unsolved
from bot.games import results
from engine.bulls.codes import Clue, Variant, score
from engine.bulls.reading import read_guess
from engine.bulls.rules import check_guess, possible_secrets
from engine.bulls.solver import solve
from engine.errors import Refusal


class Finish(NamedTuple):
    par: int
    """The guesses that the bot's own solver takes."""
    streak: int
    standing: Standing | None


@dataclass(frozen=True, slots=True)
class Attempt:
    puzzle: DailyPuzzle
    today: date
    next_at: datetime
    """When the person's day ends."""
    clues: Sequence[Clue]
    finish: Finish | None = None
    answer: str | None = None
    """Known only once the attempt is over."""
    missed: Sequence[tuple[DailyPuzzle, str]] = ()
    """Earlier puzzles that can no longer be played, with their answers."""


class DailyService(Service):
    async def run_if_due(self) -> None:
        await self._database.write(store.delete_marks_before, date_in(LAST_ZONE, self._clock()))

    async def next_due(self) -> datetime:
        return moment_in(LAST_ZONE, date_in(LAST_ZONE, self._clock()) + ONE_DAY)

    @reads
    def todays(self, db: Connection, request: Request, variant: Variant) -> DailyPuzzle:
        return DailyPuzzle.on(days.today(db, request, self._clock()), variant)

    @reads
    def due(self, db: Connection, request: Request, variant: Variant) -> DailyPuzzle:
        return _due(
            db, request.user_id, DailyPuzzle.on(days.today(db, request, self._clock()), variant)
        )

    @reads
    def in_progress(self, db: Connection, request: Request) -> list[Unsolved]:
        """The attempts that someone can go on with, the likeliest first."""
        now = self._clock()
        unsolved = store.unsolved(db, request.user_id, since=date_in(LAST_ZONE, now) - ONE_DAY)
        if not unsolved:  # as for nearly every `/guess`
            return []
        today = days.today(db, request, now)
        return [
            each
            for each in unsolved
            if each.puzzle == _due(db, request.user_id, each.puzzle._replace(day=today))
        ]

    async def might_be_for(self, request: Request, text: str) -> DailyPuzzle | None:
        """The attempt that a `/guess` would fit. Only its shape is looked at, never the secret."""
        for puzzle, is_set_aside in await self.in_progress(request):
            if fits(puzzle.variant, text) and not is_set_aside:
                return puzzle
        return None

    @writes
    def set_aside(self, db: Connection, request: Request, puzzle: DailyPuzzle) -> None:
        store.set_aside(db, request.user_id, puzzle)

    @reads
    def playable(self, db: Connection, request: Request, puzzle: DailyPuzzle) -> DailyPuzzle:
        """The puzzle that a button was drawn for, or today's once that one is past playing."""
        today = puzzle._replace(day=days.today(db, request, self._clock()))
        is_open = puzzle.day == today.day - ONE_DAY and _is_unfinished(db, request.user_id, puzzle)
        return puzzle if is_open else today

    async def play(
        self, request: Request, puzzle: DailyPuzzle, guess: str | None = None
    ) -> Attempt:
        """Someone's one attempt at a puzzle, after the guess if there is one."""
        attempt = await self._try(request, puzzle, guess)
        if not (attempt.clues and attempt.clues[-1].guess == attempt.answer):
            return attempt
        par = len(await self._workers.solving.run(solve, attempt.answer, variant=puzzle.variant))
        return replace(attempt, finish=await self._finish(request, puzzle, len(attempt.clues), par))

    @reads
    def clues(self, db: Connection, request: Request, puzzle: DailyPuzzle) -> list[Clue]:
        return _clues(store.secret(db, puzzle) or "", store.guesses(db, request.user_id, puzzle))

    @writes
    def give_up(self, db: Connection, request: Request, puzzle: DailyPuzzle) -> None:
        now = self._clock()
        store.reveal(db, request.user_id, puzzle, days.today(db, request, now))
        post_store.note_finish(db, request, puzzle.day, now, solved=False)

    @writes
    def _try(
        self, db: Connection, request: Request, puzzle: DailyPuzzle, guess: str | None
    ) -> Attempt:
        user_id, now = request.user_id, self._clock()
        today, tried = days.today(db, request, now), store.guesses(db, user_id, puzzle)
        zone = days.zone_of(db, user_id, request.server_id)
        is_over = store.secret(db, puzzle) in tried or store.is_revealed(db, user_id, puzzle)
        if not is_over:
            check_open(db, user_id, puzzle, today)
        secret = store.secret(db, puzzle) or _draw_secret(db, puzzle)
        if not is_over and guess:
            guess = read_guess(puzzle.variant, guess)
            check_guess(puzzle.variant, guess, tried)
            tried.append(guess)
        is_newcomer = bool(tried) and join(db, request)
        if not is_over:
            solved_in = len(tried) if guess == secret else None
            store.save_attempt(db, user_id, puzzle, " ".join(tried), solved_in, now)
            if guess:
                post_store.note_play(db, user_id)
            if guess == secret:
                results.add_guess_count(db, [user_id], len(tried))
                records.add_solve(db, user_id, puzzle.day, zone)
        if is_newcomer if is_over else guess == secret:
            post_store.note_finish(db, request, puzzle.day, now, solved=secret in tried)
        missed = store.missed(db, user_id, today - ONE_DAY, today)
        for earlier, _secret in missed:
            store.reveal(db, user_id, earlier, today)
        answer = secret if is_over or guess == secret else None
        next_at = moment_in(zone, today + ONE_DAY)
        return Attempt(puzzle, today, next_at, _clues(secret, tried), answer=answer, missed=missed)

    @reads
    def _finish(
        self, db: Connection, request: Request, puzzle: DailyPuzzle, guesses: int, par: int
    ) -> Finish:
        record, server_id = records.record(db, request.user_id), request.server_id
        standing = store.standing(db, server_id, puzzle, guesses) if server_id else None
        return Finish(par, record.streak if record else 0, standing)


def check_open(db: Connection, user_id: int, puzzle: AnyDaily, today: date) -> None:
    # With no guess in it, yesterday's can only be reached by a form opened before midnight.
    if puzzle.day < today - ONE_DAY:
        raise Refusal("That puzzle's day is over. `/daily` has today's.")
    if store.has_mark(db, user_id, puzzle):
        raise Refusal("You have had your attempt at today's puzzle. Come back tomorrow.")


def join(db: Connection, request: Request) -> bool:
    """Put someone on this server's boards, and say whether they are new to them."""
    if request.server_id is None:
        return False
    names.remember(db, request.server_id, request.names)
    return servers.add_members(db, request.server_id, [request.user_id]) > 0


def _due(db: Connection, user_id: int, today: DailyPuzzle) -> DailyPuzzle:
    """Today's puzzle, unless yesterday's is unfinished and today's has not been opened."""
    yesterday = today._replace(day=today.day - ONE_DAY)
    is_behind = not store.has_begun(db, user_id, today) and _is_unfinished(db, user_id, yesterday)
    return yesterday if is_behind else today


def _is_unfinished(db: Connection, user_id: int, puzzle: DailyPuzzle) -> bool:
    tried = store.guesses(db, user_id, puzzle)
    is_over = store.secret(db, puzzle) in tried or store.is_revealed(db, user_id, puzzle)
    return bool(tried) and not is_over


def _clues(secret: str, tried: Sequence[str]) -> list[Clue]:
    return [Clue(code, score(secret, code)) for code in tried]


def _draw_secret(db: Connection, puzzle: DailyPuzzle) -> str:
    """Drawn when first needed, by the system's own randomness, from those not yet used."""
    cycle, used = store.used_secrets(db, puzzle)
    every = possible_secrets(puzzle.variant)
    unused = [secret for secret in every if secret not in used]
    secret = secrets.choice(unused or every)
    store.set_secret(db, puzzle, secret, cycle if unused else cycle + 1)
    return secret
