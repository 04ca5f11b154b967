"""The people whose results are struck from a server's leaderboards."""

from sqlite3 import Connection

from bot.core import names, servers


def is_struck(db: Connection, guild_id: int, user_id: int) -> bool:
    query = "SELECT 1 FROM struck WHERE guild_id = ? AND user_id = ?"
    return any(db.execute(query, (guild_id, user_id)))


def strike(db: Connection, guild_id: int, user_id: int) -> None:
    """Take someone off every board. Their results stay stored, so that this can be undone."""
    db.execute("REPLACE INTO struck (guild_id, user_id) VALUES (?, ?)", (guild_id, user_id))
    servers.remove_members(db, guild_id, [user_id])


def restore(db: Connection, guild_id: int, user_id: int) -> None:
    query = "DELETE FROM struck WHERE guild_id = ? AND user_id = ?"
    was_struck = db.execute(query, (guild_id, user_id)).rowcount
    if was_struck and names.find(db, guild_id, user_id):  # which says that they have played there
        servers.add_members(db, guild_id, [user_id])
