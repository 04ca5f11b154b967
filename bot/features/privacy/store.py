"""Everything that is stored about one person: reading it out, and erasing it."""

import json
from sqlite3 import Connection
from typing import Any

_FORGOTTEN = 0
"""Stands in the database for the id of someone who asked to be forgotten."""
_THEIR_OWN_TABLES = (
    "names",
    "members",
    "tallies",
    "ratings",
    "guess_counts",
    "daily_attempts",
    "daily_records",
    "riddles",
    "solitaires",
    "help_taken",
)
_THEIR_GAMES = """
    id IN (SELECT id FROM games WHERE started_by = :user
        UNION SELECT game_id FROM seats WHERE user_id = :user
        UNION SELECT game_id FROM moves WHERE user_id = :user)
"""


def export(db: Connection, user_id: int) -> dict[str, Any]:
    """Their rows, and their part in each game. No secret is in it but their own, from duels."""
    user = {"user": user_id}
    games = db.execute(
        f"""SELECT id, kind, guild_id, channel_id, started_by = :user AS started_by_you,
                started_at, ended_at, ending, helped, number AS your_seat, rank AS your_rank,
                rating AS your_rating, rating_change AS your_rating_change, unrated,
                json_extract(settings, '$.secrets.' || number) AS your_secret,
                json_remove(settings, '$.secret', '$.secrets', '$.seed') AS settings,
                (SELECT json_group_object(moves.number, text) FROM moves
                    WHERE moves.game_id = id AND moves.user_id = :user) AS your_moves
            FROM games LEFT JOIN seats ON game_id = id AND user_id = :user WHERE {_THEIR_GAMES}""",
        user,
    )
    data: dict[str, Any] = {"user_id": user_id}
    data["games"] = [
        dict(game) | {key: json.loads(game[key]) for key in ("settings", "your_moves")}
        for game in games
    ]
    for table in _THEIR_OWN_TABLES:
        rows = db.execute(f"SELECT * FROM {table} WHERE user_id = :user", user)
        data[table] = list(map(dict, rows))
    return data


def erase(db: Connection, user_id: int) -> None:
    """Delete what is theirs alone. In what they shared, they become nobody in particular."""
    ids = {"user": user_id, "nobody": _FORGOTTEN}
    db.execute("UPDATE OR IGNORE help_taken SET user_id = :nobody WHERE user_id = :user", ids)
    db.execute("UPDATE seats SET rating = NULL, rating_change = NULL WHERE user_id = :user", ids)
    for table in _THEIR_OWN_TABLES:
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
    for table, column in (("games", "started_by"), ("seats", "user_id"), ("moves", "user_id")):
        db.execute(f"UPDATE {table} SET {column} = :nobody WHERE {column} = :user", ids)
