"""Finding a person's games, wherever they are."""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.service import Resources, Service, reads
from bot.games import store
from bot.games.registry import GameRegistry
from bot.games.state import GameState

_ON_A_PAGE = 8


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
        """A page of someone's games: those that wait for them, the other running ones, the rest."""
        running = sorted(
            map(self._registry.read, store.running_of(db, user_id)),
            key=lambda game: (not game.waits_for(user_id), game.row.timer.deadline),
        )
        first = number * _ON_A_PAGE
        skip = max(0, first - len(running))
        rows = store.finished_by(db, user_id, skip=skip, most=_ON_A_PAGE + 1)
        games = [*running[first:], *map(self._registry.read, rows)]
        return GamesPage(number, games[:_ON_A_PAGE], len(games) > _ON_A_PAGE)
