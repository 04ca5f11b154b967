"""Bulls and Cows against the bot's secret, with the whole channel guessing together."""

from datetime import timedelta
from random import SystemRandom
from sqlite3 import Connection

from bot.core import names
from bot.core.request import Request
from bot.core.service import writes
from bot.features.bulls.state import BULLS, PlayerGuess, SharedGame, SharedSettings
from bot.games import results, store
from bot.games.results import Result
from bot.games.rows import Ending, GameRow, MoveRow, Timer
from bot.games.service import GameService, Occupied
from engine.bulls.codes import Clue, Variant, score
from engine.bulls.rules import check_guess, check_playable, pick_secret
from engine.errors import Refusal

ABANDONED_AFTER = timedelta(hours=24)
HINT_GRADES = 3


class SharedGameService(GameService[SharedGame]):
    kind = "bulls"
    slot = BULLS
    exported_settings = ("variant", "last_hint")

    def read(self, row: GameRow) -> SharedGame:
        settings = SharedSettings.model_validate_json(row.settings)
        guesses = tuple(
            PlayerGuess(move.user_id, Clue(move.text, score(settings.secret, move.text)))
            for move in row.moves
        )
        return SharedGame(row, settings, guesses)

    def occupied(self, row: GameRow) -> Occupied:
        return Occupied(
            "A game of Bulls and Cows is already running here: {link}. Join in with `/guess`.",
            link=row.link,
        )

    @writes
    def start(self, db: Connection, request: Request, variant: Variant) -> SharedGame:
        return self.create(db, request, variant)

    def create(self, db: Connection, request: Request, variant: Variant) -> SharedGame:
        check_playable(variant)
        settings = SharedSettings(variant=variant, secret=pick_secret(variant, SystemRandom()))
        return self._create(db, request, settings, self._timer())

    def guess(self, db: Connection, request: Request, game: SharedGame, code: str) -> SharedGame:
        row, settings = game.row, game.settings
        check_guess(settings.variant, code, tried=[move.text for move in row.moves])
        names.remember(db, request.guild_id, request.names)
        store.add_move(db, row, request.user_id, code)
        if code == settings.secret:
            return self.read(self.end(db, row, Ending.WON))
        return self.read(store.advance(db, row.id, self._clock(), self._timer()))

    def take_back(self, db: Connection, game: SharedGame, move: MoveRow) -> SharedGame:
        settings = game.settings.model_copy(update={"taken_back": game.settings.taken_back + 1})
        store.set_settings(db, game.row.id, settings.model_dump_json())
        store.remove_move(db, game.row, move.number)
        return self.read(store.advance(db, game.row.id, self._clock(), self._timer()))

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
        store.set_settings(db, game.row.id, settings.model_dump_json())
        store.mark_helped(db, game.row.id, request.user_id)
        return self.read(store.get(db, game.row.id)), grade

    def _count_results(self, db: Connection, row: GameRow) -> None:
        """Everyone who guessed shares the result."""
        guessers = {move.user_id for move in row.moves if move.user_id}
        won = row.ending is Ending.WON
        results.add_results(db, (Result(user_id, row.kind, won) for user_id in guessers))
        if won and not row.helped:
            results.add_guess_count(db, guessers, len(row.moves))

    def _timer(self) -> Timer:
        return Timer(self._clock() + ABANDONED_AFTER)
