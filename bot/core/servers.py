"""Servers: their settings, who has played in each, and under what names."""

import json
from collections.abc import Iterable, Mapping
from datetime import datetime, tzinfo
from sqlite3 import Connection
from typing import Any

from pydantic import BaseModel

from bot.core import zones
from bot.core.request import Request
from bot.core.service import Service, reads, tables_with, writes
from engine.errors import Refusal

_GAMES_AT_A_TIME = 2000


def add_members(db: Connection, guild_id: int, user_ids: Iterable[int]) -> int:
    """Add people to a server's leaderboards, unless struck off. Return how many were new."""
    return db.executemany(
        """INSERT OR IGNORE INTO members (guild_id, user_id) SELECT ?1, ?2
            WHERE NOT EXISTS (SELECT 1 FROM struck WHERE guild_id = ?1 AND user_id = ?2)""",
        [(guild_id, user) for user in user_ids],
    ).rowcount


def remove_members(db: Connection, guild_id: int, user_ids: Iterable[int]) -> None:
    db.executemany(
        "DELETE FROM members WHERE guild_id = ? AND user_id = ?",
        [(guild_id, user) for user in user_ids],
    )


def note_present(db: Connection, guild_ids: Iterable[int]) -> None:
    db.executemany(
        "INSERT INTO servers (guild_id) VALUES (?) ON CONFLICT DO UPDATE SET left_at = NULL",
        [(guild_id,) for guild_id in guild_ids],
    )


def note_left(db: Connection, guild_id: int, now: datetime) -> None:
    db.execute(
        "INSERT INTO servers (guild_id, left_at) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET left_at = excluded.left_at",
        (guild_id, now.timestamp()),
    )


def has_left(db: Connection, guild_id: int) -> bool:
    return any(db.execute("SELECT 1 FROM servers WHERE guild_id = ? AND left_at", (guild_id,)))


def departures(db: Connection) -> Iterable[tuple[int, float]]:
    """Return the servers that the bot has left, and when, the earliest first."""
    return db.execute("SELECT guild_id, left_at FROM servers WHERE left_at > 0 ORDER BY left_at")


def missing_from(db: Connection, guild_ids: Iterable[int]) -> list[int]:
    """Return the servers that are stored as joined but are not among these."""
    rows = db.execute(
        "SELECT guild_id FROM servers WHERE left_at IS NULL "
        "AND guild_id NOT IN (SELECT value FROM json_each(?))",
        (json.dumps(list(guild_ids)),),
    )
    return [guild_id for (guild_id,) in rows]


def erase_some(db: Connection, guild_id: int) -> bool:
    """Erase one batch of a server that the bot has left, and return whether more remains.

    Batches keep a large server from holding up games elsewhere.
    """
    if not has_left(db, guild_id):
        return False
    deleted = db.execute(
        "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE guild_id = ? LIMIT ?)",
        (guild_id, _GAMES_AT_A_TIME),
    )
    if deleted.rowcount == _GAMES_AT_A_TIME:
        return True
    for table in tables_with(db, "guild_id"):
        db.execute(f"DELETE FROM {table} WHERE guild_id = ?", (guild_id,))
    return False


def remember_names(db: Connection, guild_id: int | None, names: Mapping[int, str]) -> None:
    db.executemany(
        """INSERT INTO names (user_id, guild_id, name) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET name = excluded.name WHERE name != excluded.name""",
        [(user_id, guild_id or 0, name) for user_id, name in names.items() if name],
    )


def remember_user(db: Connection, request: Request) -> None:
    """Store a user's display name, and their username if a picture might need it instead."""
    remember_names(db, request.guild_id, {request.user_id: request.name})
    if request.username and request.guild_id and not request.name.isascii():
        query = "REPLACE INTO usernames (user_id, username) VALUES (?, ?)"
        db.execute(query, (request.user_id, request.username))


def find_name(db: Connection, guild_id: int, user_id: int) -> str | None:
    query = "SELECT name FROM names WHERE user_id = ? AND guild_id = ?"
    return next((name for (name,) in db.execute(query, (user_id, guild_id))), None)


class NotInServer(Refusal):
    """Raised where the bot must be a member of the server, and is not."""


class ServerSettings(BaseModel, frozen=True, extra="allow"):
    channels: tuple[int, ...] = ()
    """The channels where games may start, with their threads. Empty means all of them."""
    language: str | None = None
    timezone: str | None = None
    typing_channel: int | None = None
    """Where a plain message can be a guess, if the host has turned on `typed_guesses`."""
    daily_channel: int | None = None
    daily_hour: int = 0

    @property
    def zone(self) -> tzinfo:
        return zones.zone(self.timezone)

    @property
    def for_games(self) -> dict[str, Any]:
        """The values of the settings that features declare. Each feature reads its own."""
        return self.model_extra or {}

    def check_allows_games(self, request: Request) -> None:
        is_allowed = request.channel_id in self.channels or request.parent_id in self.channels
        if self.channels and not is_allowed:
            raise Refusal(
                "This server only allows games in {channels}. You can also play in a DM with me.",
                channels=[f"<#{channel_id}>" for channel_id in self.channels],
            )


def load_settings(db: Connection, guild_id: int | None) -> ServerSettings:
    rows = db.execute("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,))
    return ServerSettings.model_validate_json(next((text for (text,) in rows), "{}"))


def server_of(request: Request) -> int:
    if request.server_id is None:
        raise NotInServer("That only works in a server that I'm in.")
    return request.server_id


class ServerSettingsService(Service):
    @reads
    def get(self, db: Connection, request: Request) -> ServerSettings:
        return load_settings(db, request.server_id)

    @writes
    def drop_deleted_channels(self, db: Connection, guild_id: int, existing: set[int]) -> None:
        """Remove deleted channels from the allowed list, or games might be allowed nowhere."""
        if not existing.issuperset(allowed := load_settings(db, guild_id).channels):
            kept = [channel_id for channel_id in allowed if channel_id in existing]
            change_settings(db, guild_id, {"channels": kept})

    @writes
    def claim_greeting(self, db: Connection, guild_id: int) -> bool:
        """Mark a server as greeted, and return whether this is the first time."""
        note_present(db, [guild_id])
        query = "UPDATE servers SET greeted = TRUE WHERE guild_id = ? AND NOT greeted"
        return bool(db.execute(query, (guild_id,)).rowcount)


def change_settings(db: Connection, guild_id: int, changes: dict[str, Any]) -> ServerSettings:
    changed = ServerSettings.model_validate(dict(load_settings(db, guild_id)) | changes)
    db.execute(
        "INSERT INTO servers (guild_id, settings) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET settings = excluded.settings",
        (guild_id, changed.model_dump_json()),
    )
    return changed


def managed_server(request: Request) -> int:
    guild_id = server_of(request)
    if not request.is_manager:
        raise Refusal("You need the Manage Server permission to change the settings.")
    return guild_id
