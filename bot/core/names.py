"""What people are called, in each server where they have played."""

from collections.abc import Mapping
from sqlite3 import Connection


def remember(db: Connection, guild_id: int | None, names: Mapping[int, str]) -> None:
    db.executemany(
        """INSERT INTO names (user_id, guild_id, name) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET name = excluded.name WHERE name != excluded.name""",
        [(user_id, guild_id or 0, name) for user_id, name in names.items() if name],
    )


def find(db: Connection, guild_id: int, user_id: int) -> str | None:
    query = "SELECT name FROM names WHERE user_id = ? AND guild_id = ?"
    return next((name for (name,) in db.execute(query, (user_id, guild_id))), None)
