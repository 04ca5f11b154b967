"""Bulls and Cows against the bot's secret, with the whole channel guessing together."""

from dataclasses import dataclass
from datetime import timedelta
from random import SystemRandom
from sqlite3 import Connection
from typing import NamedTuple

from pydantic import BaseModel, Field

from bot.core import names
from bot.core.request import Request
from bot.core.service import writes
from bot.games import store as games
from bot.games.ratings import score_puzzle
from bot.games.rows import Ending, Kind, Move, Record, Timer
from bot.games.service import Sessions, State
from engine.bulls.codes import Clue, Variant, score
from engine.bulls.rules import check_guess, check_playable, pick_secret
from engine.errors import Refusal

JUST_SOLVED = timedelta(seconds=20)
"""A guess this soon after a win was meant for the game that was won."""
ABANDONED_AFTER = timedelta(hours=24)
HINT_GRADES = 3


class Settings(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    secret: str = Field(repr=False)
    last_hint: tuple[int, int] = (0, 0)
    """How many guesses had been made when it was given, and its grade."""
    taken_back: int = 0


class Guess(NamedTuple):
    user_id: int | None
    clue: Clue


@dataclass(frozen=True)
class Puzzle(State):
    settings: Settings
    guesses: tuple[Guess, ...]

    @property
    def clues(self) -> list[Clue]:
        return [guess.clue for guess in self.guesses]

    def guesses_at(self, revision: int) -> int:
        """Each guess makes a new revision, and so does taking one back."""
        return max(0, min(revision - 2 * self.settings.taken_back, len(self.guesses)))


class AlreadySolved(Refusal):
    def __init__(self, puzzle: Puzzle) -> None:
        user_id, clue = puzzle.guesses[-1]
        finder = puzzle.record.name(user_id)
        super().__init__(f"Already solved: {finder} found `{clue.guess.upper()}`.")
        self.variant = puzzle.settings.variant


class Puzzles(Sessions[Puzzle]):
    kind = Kind.BULLS

    def read(self, record: Record) -> Puzzle:
        settings = Settings.model_validate_json(record.settings)
        guesses = tuple(
            Guess(move.user_id, Clue(move.text, score(settings.secret, move.text)))
            for move in record.moves
        )
        return Puzzle(record, settings, guesses)

    @writes
    def start(self, db: Connection, request: Request, variant: Variant) -> Puzzle:
        return self._start(db, request, variant)

    def guess(self, db: Connection, request: Request, code: str, puzzle: Puzzle) -> Puzzle:
        record, settings = puzzle.record, puzzle.settings
        check_guess(settings.variant, code, tried=[move.text for move in record.moves])
        names.remember(db, request.guild_id, request.names)
        games.add_move(db, record, request.user_id, code)
        if code == settings.secret:
            return self.read(self._end(db, puzzle, Ending.WON))
        return self.read(games.advance(db, record.id, self._clock(), self._timer()))

    def take_back(self, db: Connection, state: Puzzle, move: Move) -> Record:
        settings = state.settings.model_copy(update={"taken_back": state.settings.taken_back + 1})
        games.set_settings(db, state.record.id, settings.model_dump_json())
        games.remove_move(db, state.record, move.number)
        return games.advance(db, state.record.id, self._clock(), self._timer())

    @writes
    def take_hint(
        self, db: Connection, request: Request, game_id: int | None = None
    ) -> tuple[Puzzle, int]:
        """Mark the game as helped. The grade goes up with each hint since the last guess."""
        puzzle = self._running(db, request, game_id)
        if all(guess.user_id != request.user_id for guess in puzzle.guesses):
            raise Refusal("A hint counts for everyone playing, so make a guess yourself first.")
        hinted_at, grade = puzzle.settings.last_hint
        grade = min(grade + 1, HINT_GRADES) if hinted_at == len(puzzle.guesses) else 1
        settings = puzzle.settings.model_copy(update={"last_hint": (len(puzzle.guesses), grade)})
        games.set_settings(db, puzzle.record.id, settings.model_dump_json())
        games.mark_helped(db, puzzle.record.id, request.user_id)
        return self.read(games.get(db, puzzle.record.id)), grade

    def to_guess_in(
        self,
        db: Connection,
        request: Request,
        code: str,
        latest: Record | None,
        game_id: int | None,
    ) -> Puzzle:
        """Given the channel's `latest` game. With none running, start one of the code's kind."""
        if latest and self._was_just_solved(latest):
            if latest.kind is Kind.DUEL:
                raise Refusal("The duel here has just ended. `/bulls new` starts another game.")
            raise AlreadySolved(self.read(latest))
        if (
            latest
            and latest.kind is self.kind
            and not latest.ending
            and game_id in (None, latest.id)
        ):
            return self.read(latest)
        if game_id is None:
            return self._start(db, request, Variant.of(code))
        return self._running(db, request, game_id)

    def _start(self, db: Connection, request: Request, variant: Variant) -> Puzzle:
        check_playable(variant)
        settings = Settings(variant=variant, secret=pick_secret(variant, SystemRandom()))
        return self._create(db, request, settings, self._timer())

    def _end(self, db: Connection, state: Puzzle, ending: Ending) -> Record:
        record = super()._end(db, state, ending)
        score_puzzle(db, record)
        return record

    def _timer(self) -> Timer:
        return Timer(self._clock() + ABANDONED_AFTER)

    def _was_just_solved(self, record: Record) -> bool:
        if record.ending is not Ending.WON or record.ended_at is None:
            return False
        return self._clock() - record.ended_at < JUST_SOLVED
