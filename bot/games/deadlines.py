"""What happens when a game's notification, reminder or deadline comes."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.core.service import Resources, Service, writes
from bot.games import store, timers
from bot.games.registry import GameRegistry
from bot.games.state import GameState


class TurnCall(NamedTuple):
    """A notification or a reminder that is to be sent."""

    state: GameState
    is_reminder: bool


class Deadlines(Service):
    def __init__(self, resources: Resources, registry: GameRegistry) -> None:
        super().__init__(resources)
        self._registry = registry

    @writes
    def ring(self, db: Connection, game_id: int) -> TurnCall | None:
        """Time a game out, or use up its notification or reminder and return that to be sent."""
        row, now = store.find(db, game_id), self._clock.now()
        if row is None or row.ending or now < min(filter(None, row.timer)):
            return None  # it has moved on since it fell due
        state = self._registry.read(row)
        if now >= row.timer.deadline:
            self._registry.service_of(row).time_out(db, state)
            return None
        is_reminder = row.timer.remind_at is not None and now >= row.timer.remind_at
        if is_reminder:
            timers.clear_reminder(db, game_id)
        else:
            timers.clear_notification(db, game_id, row.revision)
        return None if state.bot_to_move else TurnCall(state, is_reminder)
