"""Bulls and Cows against the bot's secret, with the whole channel guessing together."""

from dataclasses import dataclass
from datetime import timedelta
from random import SystemRandom
from typing import NamedTuple, Self

from aiosqlite import Connection
from pydantic import BaseModel

from bot.sessions.base import Request, Sessions
from bot.store import games
from bot.store.games import Ending, Kind, Record
from engine.bulls.codes import Clue, Variant, score
from engine.bulls.reading import read_code
from engine.bulls.rules import check_guess, check_playable, pick_secret
from engine.errors import Refusal

JUST_SOLVED = timedelta(seconds=20)
"""A guess this soon after a win was meant for the game that was won."""
STILL_PLAYING = timedelta(minutes=10)
"""For this long after a guess in a DM, plain text is another guess."""


class Settings(BaseModel):
    variant: Variant
    secret: str


class Guess(NamedTuple):
    user_id: int | None
    clue: Clue


@dataclass(frozen=True, slots=True)
class Puzzle:
    record: Record
    variant: Variant
    secret: str
    guesses: tuple[Guess, ...]

    @classmethod
    def of(cls, record: Record) -> Self:
        settings = Settings.model_validate_json(record.settings)
        guesses = tuple(
            Guess(move.user_id, Clue(move.text, score(settings.secret, move.text)))
            for move in record.moves
        )
        return cls(record, settings.variant, settings.secret, guesses)


class AlreadySolved(Refusal):
    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(
            f"Already solved: <@{puzzle.guesses[-1].user_id}> found `{puzzle.secret.upper()}`."
        )
        self.puzzle = puzzle


class BullsSessions(Sessions):
    kind = Kind.BULLS
    idle_after = timedelta(minutes=30)
    how_to_start = "No game of Bulls and Cows is running here. `/guess 1234` starts one."

    async def current(self, request: Request, game_id: int | None = None) -> Puzzle:
        async with self._database.reading() as db:
            return Puzzle.of(await self._running(db, request, game_id))

    async def being_played(self, request: Request) -> Puzzle | None:
        async with self._database.reading() as db:
            record = await games.running(db, request.channel_id, self.kind)
        if record and self._clock() - record.active_at <= STILL_PLAYING:
            return Puzzle.of(record)
        return None

    async def start(self, request: Request, variant: Variant) -> Puzzle:
        async with self._database.writing() as db:
            if await games.running(db, request.channel_id, self.kind):
                raise Refusal("A game is already running here. Join in with `/guess`.")
            return Puzzle.of(await self._create(db, request, variant))

    async def guess(self, request: Request, text: str, game_id: int | None = None) -> Puzzle:
        """Count a guess. With no game running, it starts one of its own kind."""
        code = read_code(text)
        async with self._database.writing() as db:
            record = await games.latest(db, request.channel_id, self.kind)
            if record and self._was_just_solved(record):
                raise AlreadySolved(Puzzle.of(record))
            if game_id is not None:
                record = await self._running(db, request, game_id)
            elif record is None or record.ending:
                record = await self._create(db, request, Variant.of(code))

            puzzle = Puzzle.of(record)
            check_guess(puzzle.variant, code, tried=[move.text for move in record.moves])
            await games.add_move(db, record, request.user_id, code, self._clock())
            if code == puzzle.secret:
                await games.end(db, record, Ending.WON, self._clock())
            return Puzzle.of(await games.get(db, record.id))

    async def endable(self, request: Request) -> Puzzle:
        """The channel's game, if this person may end it."""
        puzzle = await self.current(request)
        self._check_may_end(request, puzzle.record)
        return puzzle

    async def give_up(self, request: Request, game_id: int) -> Puzzle:
        async with self._database.writing() as db:
            record = await self._running(db, request, game_id)
            self._check_may_end(request, record)
            await games.end(db, record, Ending.STOPPED, self._clock())
            return Puzzle.of(await games.get(db, record.id))

    async def _create(self, db: Connection, request: Request, variant: Variant) -> Record:
        check_playable(variant)
        settings = Settings(variant=variant, secret=pick_secret(variant, SystemRandom()))
        return await games.create(
            db,
            self.kind,
            settings.model_dump_json(),
            channel_id=request.channel_id,
            guild_id=request.guild_id,
            started_by=request.user_id,
            now=self._clock(),
        )

    def _was_just_solved(self, record: Record) -> bool:
        if record.ending is not Ending.WON or record.ended_at is None:
            return False
        return self._clock() - record.ended_at < JUST_SOLVED
