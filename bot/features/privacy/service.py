"""Exporting and erasing a person's data. Keep the privacy policy in step with this."""

import json
from collections.abc import Callable, Sequence
from datetime import datetime
from math import inf
from sqlite3 import Connection
from typing import Any

from bot.core.service import Job, Resources, Schedule, Service, reads, tables_with, writes
from bot.games.registry import GameRegistry
from bot.games.service import Kinds
from bot.games.state import GameRow

_FORGOTTEN = 0
"""Stands in the database for the id of someone who asked to be forgotten."""
_SHARED_COLUMNS = (("games", "started_by"), ("seats", "user_id"), ("moves", "user_id"))
"""The id columns in rows that other people's games still need."""
_THEIR_GAMES = """
    id IN (SELECT id FROM games WHERE started_by = :user
        UNION SELECT game_id FROM seats WHERE user_id = :user
        UNION SELECT game_id FROM moves WHERE user_id = :user)
"""


def _personal_tables(db: Connection) -> list[str]:
    """Return the tables whose rows belong to one person alone."""
    return [table for table in tables_with(db, "user_id") if table not in ("seats", "moves")]


def _read_all(db: Connection, user_id: int, kinds: Kinds) -> dict[str, Any]:
    """Collect a person's rows and games. Each kind of game says which settings may be shown."""
    user = {"user": user_id}
    games = db.execute(
        f"""SELECT id, kind, guild_id, channel_id, started_by = :user AS started_by_you,
                started_at, ended_at, ending, number AS your_seat, rank AS your_rank,
                rating AS your_rating, rating_change AS your_rating_change, unrated,
                language, settings,
                (SELECT json_group_object(moves.number, text) FROM moves
                    WHERE moves.game_id = id AND moves.user_id = :user) AS your_moves
            FROM games LEFT JOIN seats ON game_id = id AND user_id = :user WHERE {_THEIR_GAMES}""",
        user,
    )
    data: dict[str, Any] = {"user_id": user_id}
    data["games"] = [
        dict(game)
        | {"your_moves": json.loads(game["your_moves"]), "your_secret": None}
        | kinds[game["kind"]].export(json.loads(game["settings"]), game["your_seat"])
        for game in games
    ]
    for table in _personal_tables(db):
        rows = db.execute(f"SELECT * FROM {table} WHERE user_id = :user", user)
        data[table] = list(map(dict, rows))
    return data


def _erase_all(db: Connection, user_id: int) -> None:
    """Delete a person's own rows, and anonymise them in the games that they shared."""
    ids = {"user": user_id, "nobody": _FORGOTTEN}
    db.execute("UPDATE OR IGNORE help_taken SET user_id = :nobody WHERE user_id = :user", ids)
    db.execute("UPDATE seats SET rating = NULL, rating_change = NULL WHERE user_id = :user", ids)
    for table in _personal_tables(db):
        db.execute(f"DELETE FROM {table} WHERE user_id = :user", ids)
    db.execute(
        f"""DELETE FROM games WHERE {_THEIR_GAMES} AND started_by IN (:user, :nobody)
            AND NOT EXISTS (
                SELECT 1 FROM seats WHERE game_id = id AND user_id NOT IN (:user, :nobody)
                UNION ALL
                SELECT 1 FROM moves WHERE game_id = id AND user_id NOT IN (:user, :nobody)
            )""",
        ids,
    )
    for table, column in _SHARED_COLUMNS:
        db.execute(f"UPDATE {table} SET {column} = :nobody WHERE {column} = :user", ids)


_RETRY_SECONDS = 60
_SECONDS_BETWEEN_VACUUMS = 60 * 60
_FORCED_AFTER_SECONDS = 12 * 60 * 60
"""From then on writes wait for the vacuum, so that a bot that is never idle still runs one."""


class VacuumService(Service):
    _not_before = -inf
    """By the steady clock."""

    def job(self) -> Job:
        return Job(self._schedule, self._vacuum)

    def _schedule(self, db: Connection, now: datetime) -> Schedule:
        if db.execute("SELECT 1 FROM vacuum_requests").fetchall():
            yield None, now.timestamp() + max(0, self._not_before - self._clock.steady())

    async def _vacuum(self, _key: None) -> None:
        last_id, oldest = await self._database.read(_pending)
        is_overdue = abs(self._clock.now().timestamp() - oldest) > _FORCED_AFTER_SECONDS
        if await self._database.vacuum(interruptible=not is_overdue):
            await self._database.write(_clear, last_id)
            self._not_before = self._clock.steady() + _SECONDS_BETWEEN_VACUUMS
        else:
            self._not_before = self._clock.steady() + _RETRY_SECONDS


def _pending(db: Connection) -> tuple[int, float]:
    [(last_id, oldest)] = db.execute("SELECT max(id), min(requested_at) FROM vacuum_requests")
    return last_id, oldest


def _clear(db: Connection, last_id: int) -> None:
    """Delete the requests that a vacuum has served. Later ones need another."""
    db.execute("DELETE FROM vacuum_requests WHERE id <= ?", (last_id,))


class PrivacyService(Service):
    def __init__(
        self,
        resources: Resources,
        registry: GameRegistry,
        before_forgetting: Sequence[Callable[[Connection, int], None]],
    ) -> None:
        super().__init__(resources)
        self._registry = registry
        self._before_forgetting = before_forgetting

    @reads
    def export(self, db: Connection, user_id: int) -> dict[str, Any]:
        return _read_all(db, user_id, self._registry.kinds)

    async def forget(self, user_id: int) -> list[GameRow]:
        """Erase someone, and return the running games that they had a part in."""
        left = await self._erase(user_id)
        self._choices.note(user_id)
        await self._database.truncate_log()
        return left

    @writes
    def _erase(self, db: Connection, user_id: int) -> list[GameRow]:
        left = self._registry.withdraw(db, user_id)
        for prepare in self._before_forgetting:
            prepare(db, user_id)
        _erase_all(db, user_id)
        query = "INSERT INTO vacuum_requests (requested_at) VALUES (?)"
        db.execute(query, (self._clock.now().timestamp(),))
        return left
