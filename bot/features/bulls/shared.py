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
from bot.games.ratings import score_shared_game
from bot.games.rows import Ending, GameRow, Kind, MoveRow, Timer
from bot.games.service import GameService, GameState
from engine.bulls.codes import Clue, Variant, score
from engine.bulls.rules import check_guess, check_playable, pick_secret
from engine.errors import Refusal

JUST_SOLVED = timedelta(seconds=20)
"""A guess this soon after a win was meant for the game that was won."""
ABANDONED_AFTER = timedelta(hours=24)
HINT_GRADES = 3


class SharedSettings(BaseModel, frozen=True, hide_input_in_errors=True):
    variant: Variant
    secret: str = Field(repr=False)
    last_hint: tuple[int, int] = (0, 0)
    """How many guesses had been made when it was given, and its grade."""
    taken_back: int = 0


class PlayerGuess(NamedTuple):
    user_id: int | None
    clue: Clue


@dataclass(frozen=True)
class SharedGame(GameState):
    settings: SharedSettings
    guesses: tuple[PlayerGuess, ...]

    @property
    def clues(self) -> list[Clue]:
        return [guess.clue for guess in self.guesses]

    def guesses_at(self, revision: int) -> int:
        """Each guess makes a new revision, and so does taking one back."""
        return max(0, min(revision - 2 * self.settings.taken_back, len(self.guesses)))


class JustSolved(Refusal):
    def __init__(self, game: SharedGame) -> None:
        user_id, clue = game.guesses[-1]
        finder = game.row.name(user_id)
        super().__init__(f"Already solved: {finder} found `{clue.guess.upper()}`.")
        self.variant = game.settings.variant


class SharedGameService(GameService[SharedGame]):
    kind = Kind.BULLS

    def read(self, row: GameRow) -> SharedGame:
        settings = SharedSettings.model_validate_json(row.settings)
        guesses = tuple(
            PlayerGuess(move.user_id, Clue(move.text, score(settings.secret, move.text)))
            for move in row.moves
        )
        return SharedGame(row, settings, guesses)

    @writes
    def start(self, db: Connection, request: Request, variant: Variant) -> SharedGame:
        return self._start(db, request, variant)

    def guess(self, db: Connection, request: Request, code: str, game: SharedGame) -> SharedGame:
        row, settings = game.row, game.settings
        check_guess(settings.variant, code, tried=[move.text for move in row.moves])
        names.remember(db, request.guild_id, request.names)
        games.add_move(db, row, request.user_id, code)
        if code == settings.secret:
            return self.read(self._end(db, game, Ending.WON))
        return self.read(games.advance(db, row.id, self._clock(), self._timer()))

    def take_back(self, db: Connection, state: SharedGame, move: MoveRow) -> GameRow:
        settings = state.settings.model_copy(update={"taken_back": state.settings.taken_back + 1})
        games.set_settings(db, state.row.id, settings.model_dump_json())
        games.remove_move(db, state.row, move.number)
        return games.advance(db, state.row.id, self._clock(), self._timer())

    @writes
    def take_hint(
        self, db: Connection, request: Request, game_id: int | None = None
    ) -> tuple[SharedGame, int]:
        """Mark the game as helped. The grade goes up with each hint since the last guess."""
        game = self._running(db, request, game_id)
        if all(guess.user_id != request.user_id for guess in game.guesses):
            raise Refusal("A hint counts for everyone playing, so make a guess yourself first.")
        hinted_at, grade = game.settings.last_hint
        grade = min(grade + 1, HINT_GRADES) if hinted_at == len(game.guesses) else 1
        settings = game.settings.model_copy(update={"last_hint": (len(game.guesses), grade)})
        games.set_settings(db, game.row.id, settings.model_dump_json())
        games.mark_helped(db, game.row.id, request.user_id)
        return self.read(games.get(db, game.row.id)), grade

    def to_guess_in(
        self,
        db: Connection,
        request: Request,
        code: str,
        latest: GameRow | None,
        game_id: int | None,
    ) -> SharedGame:
        """Given the channel's `latest` game. With none running, start one of the code's kind."""
        if latest and self._was_just_solved(latest):
            if latest.kind is Kind.DUEL:
                raise Refusal("The duel here has just ended. `/bulls new` starts another game.")
            raise JustSolved(self.read(latest))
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

    def _start(self, db: Connection, request: Request, variant: Variant) -> SharedGame:
        check_playable(variant)
        settings = SharedSettings(variant=variant, secret=pick_secret(variant, SystemRandom()))
        return self._create(db, request, settings, self._timer())

    def _end(self, db: Connection, state: SharedGame, ending: Ending) -> GameRow:
        row = super()._end(db, state, ending)
        score_shared_game(db, row)
        return row

    def _timer(self) -> Timer:
        return Timer(self._clock() + ABANDONED_AFTER)

    def _was_just_solved(self, row: GameRow) -> bool:
        if row.ending is not Ending.WON or row.ended_at is None:
            return False
        return self._clock() - row.ended_at < JUST_SOLVED
