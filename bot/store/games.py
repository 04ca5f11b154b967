"""Games of any kind, with their seats and moves."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from aiosqlite import Connection


class Kind(StrEnum):
    """A channel has room for one running game of each kind."""

    BULLS = "bulls"
    CHECKERS = "checkers"


class Ending(StrEnum):
    WON = "won"
    STALLED = "stalled"
    RESIGNED = "resigned"
    STOPPED = "stopped"


class Seat(NamedTuple):
    number: int
    user_id: int | None = None
    level: str | None = None
    rank: int | None = None


class Move(NamedTuple):
    number: int
    user_id: int | None
    text: str


class Showing(NamedTuple):
    message_id: int
    revision: int


@dataclass(frozen=True, slots=True)
class Record:
    id: int
    kind: Kind
    channel_id: int
    guild_id: int | None
    started_by: int
    settings: str
    active_at: datetime
    ended_at: datetime | None
    ending: Ending | None
    revision: int
    showing: Showing | None
    seats: tuple[Seat, ...]
    moves: tuple[Move, ...]


_SELECT = """
    SELECT *,
        (SELECT json_group_array(json_array(number, user_id, level, rank))
            FROM seats WHERE game_id = games.id) AS seats,
        (SELECT json_group_array(json_array(number, user_id, text))
            FROM moves WHERE game_id = games.id) AS moves
    FROM games
"""


async def find(db: Connection, game_id: int) -> Record | None:
    rows = await db.execute_fetchall(f"{_SELECT} WHERE id = ?", (game_id,))
    return next(map(_record, rows), None)


async def get(db: Connection, game_id: int) -> Record:
    [row] = await db.execute_fetchall(f"{_SELECT} WHERE id = ?", (game_id,))
    return _record(row)


async def latest(db: Connection, channel_id: int, kind: Kind) -> Record | None:
    """The channel's running game of this kind, or else the last one that ended."""
    rows = await db.execute_fetchall(
        f"{_SELECT} WHERE channel_id = ? AND kind = ? ORDER BY id DESC LIMIT 1", (channel_id, kind)
    )
    return next(map(_record, rows), None)


async def running(db: Connection, channel_id: int, kind: Kind) -> Record | None:
    record = await latest(db, channel_id, kind)
    return record if record and not record.ending else None


async def behind(db: Connection, kind: Kind) -> list[int]:
    """The games whose message has yet to catch up with them."""
    rows = await db.execute_fetchall(
        "SELECT id FROM games WHERE kind = ? AND shown_revision < revision", (kind,)
    )
    return [game_id for (game_id,) in rows]


async def create(
    db: Connection,
    kind: Kind,
    settings: str,
    *,
    channel_id: int,
    guild_id: int | None,
    started_by: int,
    now: datetime,
    seats: Iterable[Seat] = (),
) -> Record:
    cursor = await db.execute(
        """INSERT INTO games (kind, settings, channel_id, guild_id, started_by, started_at,
            active_at) VALUES (?, ?, ?, ?, ?, ?, ?)""",
        (kind, settings, channel_id, guild_id, started_by, now.timestamp(), now.timestamp()),
    )
    game_id = cursor.lastrowid
    assert game_id is not None
    await db.executemany(
        "INSERT INTO seats (game_id, number, user_id, level, rank) VALUES (?, ?, ?, ?, ?)",
        [(game_id, *seat) for seat in seats],
    )
    return await get(db, game_id)


async def add_move(
    db: Connection, game: Record, user_id: int | None, text: str, now: datetime
) -> None:
    await db.execute(
        "INSERT INTO moves (game_id, number, user_id, text) VALUES (?, ?, ?, ?)",
        (game.id, len(game.moves) + 1, user_id, text),
    )
    await db.execute(
        "UPDATE games SET revision = revision + 1, active_at = ? WHERE id = ?",
        (now.timestamp(), game.id),
    )


async def end(
    db: Connection,
    game: Record,
    ending: Ending,
    now: datetime,
    ranks: Mapping[int, int] | None = None,
) -> None:
    await db.execute(
        "UPDATE games SET revision = revision + 1, ending = ?, ended_at = ? WHERE id = ?",
        (ending, now.timestamp(), game.id),
    )
    await db.executemany(
        "UPDATE seats SET rank = ? WHERE game_id = ? AND number = ?",
        [(rank, game.id, seat) for seat, rank in (ranks or {}).items()],
    )


async def set_settings(db: Connection, game: Record, settings: str) -> None:
    await db.execute("UPDATE games SET settings = ? WHERE id = ?", (settings, game.id))


async def show(db: Connection, game_id: int, new: Showing) -> Showing | None:
    """Note a message that shows the game, and return the one that it leaves out of date.

    Replies can overtake each other, so that may be the new message itself.
    """
    [(message_id, revision)] = await db.execute_fetchall(
        "SELECT message_id, shown_revision FROM games WHERE id = ?", (game_id,)
    )
    if revision > new.revision and message_id != new.message_id:
        return new
    await db.execute(
        "UPDATE games SET message_id = ?, shown_revision = ? WHERE id = ?", (*new, game_id)
    )
    return None if message_id in (None, new.message_id) else Showing(message_id, revision)


def _record(row: sqlite3.Row) -> Record:
    return Record(
        id=row["id"],
        kind=Kind(row["kind"]),
        channel_id=row["channel_id"],
        guild_id=row["guild_id"],
        started_by=row["started_by"],
        settings=row["settings"],
        active_at=datetime.fromtimestamp(row["active_at"], UTC),
        ended_at=row["ended_at"] and datetime.fromtimestamp(row["ended_at"], UTC),
        ending=row["ending"] and Ending(row["ending"]),
        revision=row["revision"],
        showing=row["message_id"] and Showing(row["message_id"], row["shown_revision"]),
        seats=tuple(sorted(map(Seat._make, json.loads(row["seats"])))),
        moves=tuple(sorted(map(Move._make, json.loads(row["moves"])))),
    )
