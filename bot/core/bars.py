"""Who is barred from playing in which server."""

import hashlib
from sqlite3 import Connection

from bot.core.service import Resources, Service
from engine.errors import N_, Refusal


class Barred(Refusal):
    def __init__(self) -> None:
        super().__init__(
            N_(
                "A moderator has barred you from playing in this server. You can still play "
                "in a DM with me, and in other servers."
            )
        )


def is_barred(db: Connection, guild_id: int | None, user_id: int) -> bool:
    query = "SELECT 1 FROM bars WHERE guild_id = ? AND hash = ?"
    return any(db.execute(query, (guild_id, _hash(guild_id, user_id))))


def lift(db: Connection, guild_id: int, user_id: int) -> None:
    query = "DELETE FROM bars WHERE guild_id = ? AND hash = ?"
    db.execute(query, (guild_id, _hash(guild_id, user_id)))


def keep_only_hashes(db: Connection, user_id: int) -> None:
    """Take the id out of the bars of someone who is being forgotten. The bars still hold."""
    db.execute("UPDATE bars SET user_id = NULL WHERE user_id = ?", (user_id,))


class Bars(Service):
    """Checks every interaction, and asks the database only in a server that has had a bar."""

    def __init__(self, resources: Resources) -> None:
        super().__init__(resources)
        self._servers: set[int] = set()

    async def load(self) -> None:
        query = "SELECT DISTINCT guild_id FROM bars"
        rows = await self._database.read(lambda db: db.execute(query).fetchall())
        self._servers.update(guild_id for (guild_id,) in rows)

    def add(self, db: Connection, guild_id: int, user_id: int) -> None:
        self._servers.add(guild_id)
        db.execute(
            "REPLACE INTO bars (guild_id, hash, user_id) VALUES (?, ?, ?)",
            (guild_id, _hash(guild_id, user_id), user_id),
        )

    async def holds(self, guild_id: int | None, user_id: int) -> bool:
        return guild_id in self._servers and await self._database.read(is_barred, guild_id, user_id)


def _hash(guild_id: int | None, user_id: int) -> str:
    return hashlib.sha256(f"{guild_id}:{user_id}".encode()).hexdigest()
