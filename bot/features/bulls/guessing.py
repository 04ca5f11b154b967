"""Finds the game that a guess is for: the channel's duel, its shared game, or a new one."""

from datetime import timedelta
from sqlite3 import Connection

from bot.core import server_settings
from bot.core.request import Request
from bot.core.service import Resources, Service, reads, writes
from bot.features.bulls.duel import DuelService
from bot.features.bulls.shared import SharedGameService, check_not_host
from bot.features.bulls.state import BULLS, JUST_SOLVED, Duel, SharedGame
from bot.features.bulls.typed import variant_for
from bot.games import store
from bot.games.registry import GameRegistry
from bot.games.rows import Ending, GameRow
from bot.games.service import still_running
from bot.games.state import GameState
from engine.bulls.codes import Mode
from engine.bulls.colours import peg_text
from engine.bulls.words import spelling
from engine.errors import N_, Refusal

STILL_PLAYING = timedelta(minutes=10)
"""For this long after a guess in a DM, plain text is another guess."""


class JustSolved(Refusal):
    def __init__(self, game: SharedGame) -> None:
        user_id, clue = game.guesses[-1]
        self.variant = variant = game.settings.variant
        super().__init__(
            N_("Already solved: {name} found {secret}."),
            name=game.row.name(user_id),
            secret=peg_text(clue.guess)
            if variant.mode is Mode.COLOURS
            else f"`{spelling(variant, clue.guess).upper()}`",
        )


class Guessing(Service):
    def __init__(self, resources: Resources, games: GameRegistry) -> None:
        super().__init__(resources)
        self._games = games
        self._shared = games.service(SharedGameService)
        self._duels = games.service(DuelService)

    @writes
    def guess(
        self, db: Connection, request: Request, text: str, game_id: int | None = None
    ) -> SharedGame | Duel:
        """A form names its game. Otherwise, with none running, start one of the guess's kind."""
        latest = store.latest(db, request.channel_id, BULLS.name)
        if latest and latest.ending:
            self._check_not_just_won(latest)
        if latest and not latest.ending and game_id in (None, latest.id):
            game = self._games.read(latest)
        elif game_id is None:
            usual = server_settings.load(db, request.server_id)
            game = self._shared.create(
                db, request, variant_for(text, usual.mode, usual.word_language)
            )
        else:
            game = self._games.read(still_running(db, game_id))
        if isinstance(game, Duel):
            return self._duels.guess(db, request, game, text)
        if not isinstance(game, SharedGame):
            raise self._games.service_of(game.row).occupied(game.row)
        return self._shared.guess(db, request, game, text)

    @reads
    def open_to(self, db: Connection, request: Request, game_id: int) -> SharedGame | Duel:
        """The game, if this person may make a guess in it now."""
        game = self._games.read(still_running(db, game_id))
        assert isinstance(game, SharedGame | Duel)
        if isinstance(game, Duel):
            self._duels.check_may_guess(request, game)
        else:
            check_not_host(request, game)
        return game

    @writes
    def take_back(
        self, db: Connection, request: Request, game_id: int, code: str
    ) -> GameState | None:
        """Remove what was taken for a guess in a DM, if its game is still running."""
        row = store.find(db, game_id)
        if row is None or row.ending:
            return None
        for move in row.moves:
            if (move.user_id, move.text) == (request.user_id, code):
                if row.kind == DuelService.kind:
                    return self._duels.take_back(db, self._duels.read(row), move)
                return self._shared.take_back(db, self._shared.read(row), move)
        return None

    async def awaiting_text(self, request: Request) -> GameRow | None:
        """The game that plain text in this DM is a guess in, if there is one."""
        row = await self._games.occupant(request, BULLS)
        return row if row and self._clock() - row.active_at <= STILL_PLAYING else None

    def _check_not_just_won(self, row: GameRow) -> None:
        assert row.ended_at is not None
        if row.ending is Ending.WON and self._clock() - row.ended_at < JUST_SOLVED:
            if row.kind == SharedGameService.kind:
                raise JustSolved(self._shared.read(row))
            raise Refusal("The game here has just ended. `/bulls new` starts another.")
