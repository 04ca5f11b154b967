"""Finding a person's games, wherever they are."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.service import Resources, Service, reads
from bot.games import store
from bot.games.registry import GameRegistry
from bot.games.state import GameState

_ON_A_PAGE = 8
_MOST_RUNNING = 100


class GamesPage(NamedTuple):
    number: int
    games: Sequence[GameState]
    has_more: bool


class MyGames(Service):
    def __init__(self, resources: Resources, registry: GameRegistry) -> None:
        super().__init__(resources)
        self._registry = registry

    @reads
    def page(self, db: Connection, user_id: int, number: int) -> GamesPage:
        """Those that wait for them, the most urgent first; the other running ones; the rest."""
        rows = store.played_by(db, user_id, running=True, skip=0, most=_MOST_RUNNING)
        running = sorted(
            map(self._registry.read, rows),
            key=lambda game: (not game.waits_for(user_id), game.row.timer.deadline),
        )
        first = number * _ON_A_PAGE
        skip = max(0, first - len(running))
        rows = store.played_by(db, user_id, running=False, skip=skip, most=_ON_A_PAGE + 1)
        games = [*running[first:], *map(self._registry.read, rows)]
        return GamesPage(number, games[:_ON_A_PAGE], len(games) > _ON_A_PAGE)
