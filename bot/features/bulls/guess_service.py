"""Finds the game that a guess is for: the channel's duel, its shared game, or a new one."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.core import servers
from bot.core.request import Request
from bot.core.service import Resources, Service, reads, writes
from bot.features.bulls.duel_service import Duel, DuelService
from bot.features.bulls.notes_service import Notes, load_notes
from bot.features.bulls.options import BULLS, JUST_SOLVED, default_mode, variant_for, word_language
from bot.features.bulls.race_service import Race
from bot.features.bulls.shared_service import SharedGame, SharedGameService, check_not_host
from bot.games import store
from bot.games.registry import GameRegistry
from bot.games.service import seat_of, still_running
from bot.games.state import Ending, GameRow
from engine.bulls.codes import Clue
from engine.bulls.rules import quoted
from engine.errors import N_, Refusal


class JustSolved(Refusal):
    """Raised for a guess at a shared game that has just been won."""

    def __init__(self, game: SharedGame) -> None:
        self.variant = variant = game.settings.variant
        secret = quoted(variant, game.settings.secret)
        winner = game.row.name(game.guesses[-1].user_id)
        super().__init__(N_("Already solved: {name} found {secret}."), name=winner, secret=secret)


class PlayerView(NamedTuple):
    game: SharedGame | Duel | Race
    clues: list[Clue]
    notes: Notes


class GuessService(Service):
    def __init__(
        self,
        resources: Resources,
        games: GameRegistry,
        shared: SharedGameService,
        duels: DuelService,
    ) -> None:
        super().__init__(resources)
        self._games = games
        self._shared = shared
        self._duels = duels

    @writes
    def guess(
        self, db: Connection, request: Request, text: str, game_id: int | None = None
    ) -> SharedGame | Duel:
        """Guess in the game that a form names, or else in the channel's, or else in a new one."""
        latest = store.latest(db, request.channel_id, BULLS.name, self._clock.now())
        if latest and latest.ending:
            self._check_not_just_won(latest)
        if latest and not latest.ending and game_id in (None, latest.id):
            game = self._games.read(latest)
        elif game_id is not None:
            game = self._games.read(still_running(db, game_id))
        else:
            usual = servers.load_settings(db, request.server_id)
            variant = variant_for(text, default_mode(usual), word_language(usual.language))
            game = self._shared.create(db, request, variant)
        if isinstance(game, Duel):
            return self._duels.guess(db, request, game, text)
        if isinstance(game, SharedGame):
            return self._shared.guess(db, request, game, text)
        raise self._games.service_of(game.row).occupied(game.row)

    @reads
    def as_seen_by(
        self, db: Connection, request: Request, game_id: int, *, to_guess: bool = False
    ) -> PlayerView:
        """Load a game for one of its players. With `to_guess`, it must be their turn too."""
        game = self._games.read(still_running(db, game_id))
        assert isinstance(game, SharedGame | Duel | Race)
        if isinstance(game, SharedGame):
            check_not_host(request, game)
            return PlayerView(game, game.clues, game.settings.notes)
        if to_guess and isinstance(game, Duel):
            self._duels.check_may_guess(request, game)
        clues = game.clues(seat_of(request, game))
        return PlayerView(game, clues, load_notes(db, request.user_id, game_id))

    @reads
    def contest_clues(self, db: Connection, request: Request) -> list[Clue]:
        """List the clues that someone has in their running duels and races, in any channel."""
        games = map(self._games.read, store.running_of(db, request.user_id))
        return [
            clue
            for game in games
            if isinstance(game, Duel | Race) and (seat := game.seat_of(request.user_id))
            for clue in game.clues(seat)
        ]

    def _check_not_just_won(self, row: GameRow) -> None:
        assert row.ended_at is not None
        if row.ending is Ending.WON and self._clock.now() - row.ended_at < JUST_SOLVED:
            if row.kind == SharedGameService.kind:
                raise JustSolved(self._shared.read(row))
            raise Refusal("The game here has just ended. `/bulls new` starts another.")
