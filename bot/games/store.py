"""Reading and changing games of any kind, with their seats and moves."""

from collections.abc import Iterable
from datetime import datetime
from sqlite3 import Connection
from typing import Literal

from bot.core.request import Request
from bot.core.times import moment
from bot.games.rows import Ending, GameMessage, GameRow, Seat, Timer
from engine.errors import N_, Refusal

_GAME_ROW = """
    *,
        (SELECT json_group_array(
                json_array(number, user_id, level, rank, rating, rating_change, unrated))
            FROM seats WHERE game_id = games.id) AS seats,
        (SELECT json_group_array(json_array(number, user_id, text))
            FROM moves WHERE game_id = games.id) AS moves,
        (SELECT json_group_array(json_array(user_id, name)) FROM names
            WHERE guild_id = coalesce(games.guild_id, 0) AND user_id IN (
                SELECT games.started_by
                UNION ALL SELECT user_id FROM seats WHERE game_id = games.id
                UNION ALL SELECT user_id FROM moves WHERE game_id = games.id)) AS names,
        (SELECT json_group_array(user_id) FROM help_taken WHERE game_id = games.id) AS help_taken_by
"""


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("That game is no longer there."))


def find(db: Connection, game_id: int) -> GameRow | None:
    return _first(db, "id = ?", game_id)


def get(db: Connection, game_id: int) -> GameRow:
    if row := find(db, game_id):
        return row
    raise Gone


def latest(db: Connection, channel_id: int, slot: str) -> GameRow | None:
    """The game that is running in this slot, or else the last one that ended there."""
    return _first(db, "channel_id = ? AND slot = ?", channel_id, slot)


def running(db: Connection, channel_id: int, slot: str) -> GameRow | None:
    return _first(db, "channel_id = ? AND slot = ? AND ended_at IS NULL", channel_id, slot)


def last_played(db: Connection, channel_id: int, slot: str) -> GameRow | None:
    """The last game that ended in this slot with any move in it."""
    condition = """channel_id = ? AND slot = ? AND ended_at IS NOT NULL
        AND EXISTS (SELECT * FROM moves WHERE game_id = games.id)"""
    return _first(db, condition, channel_id, slot)


def running_of(db: Connection, user_id: int) -> list[GameRow]:
    """The running games that someone has a seat in."""
    condition = "ended_at IS NULL AND id IN (SELECT game_id FROM seats WHERE user_id = ?)"
    return _all(db, condition, user_id)


def played_by(
    db: Connection, user_id: int, *, running: bool, skip: int, most: int
) -> list[GameRow]:
    """Games that someone sat at or guessed in, the newest first. A finished one has moves."""
    state = "IS NULL" if running else "AND EXISTS (SELECT * FROM moves WHERE game_id = games.id)"
    condition = f"""id IN (SELECT id FROM games WHERE ended_at {state} AND id IN (
            SELECT game_id FROM seats WHERE user_id = ?1
            UNION SELECT game_id FROM moves WHERE user_id = ?1
            UNION SELECT id FROM games WHERE started_by = ?1 AND ended_at IS NULL)
        ORDER BY id DESC LIMIT ?2 OFFSET ?3) ORDER BY id DESC"""
    return _all(db, condition, user_id, most, skip)


def last_active_in(db: Connection, guild_id: int) -> datetime | None:
    """When a server's newest game was last played."""
    query = "SELECT active_at FROM games WHERE guild_id = ? ORDER BY id DESC LIMIT 1"
    return next((moment(seconds) for (seconds,) in db.execute(query, (guild_id,))), None)


def running_in(db: Connection, place: Literal["channel", "guild"], its_id: int) -> list[GameRow]:
    return _all(db, f"{place}_id = ? AND ended_at IS NULL", its_id)


def opened_by(db: Connection, user_id: int) -> list[tuple[str, int]]:
    """The kind and the channel of each running game that someone started."""
    rows = db.execute(
        "SELECT kind, channel_id FROM games WHERE started_by = ? AND ended_at IS NULL", (user_id,)
    )
    return [(kind, channel_id) for kind, channel_id in rows]


def behind(db: Connection) -> list[int]:
    rows = db.execute("SELECT id FROM games WHERE shown_revision < revision")
    return [game_id for (game_id,) in rows]


def create(
    db: Connection,
    kind: str,
    slot: str | None,
    request: Request,
    settings: str,
    *,
    language: str,
    now: datetime,
    timer: Timer,
    seats: Iterable[Seat],
) -> GameRow:
    what = (kind, slot, settings, language)
    who = (request.user_id, request.channel_id, request.guild_id, request.user_installed)
    when = (now.timestamp(), now.timestamp(), *_seconds(timer))
    cursor = db.execute(
        """INSERT INTO games (kind, slot, settings, language,
                started_by, channel_id, guild_id, answers_only,
                started_at, active_at, deadline, remind_at, notify_at)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (*what, *who, *when),
    )
    assert cursor.lastrowid is not None
    put_seats(db, cursor.lastrowid, seats)
    return get(db, cursor.lastrowid)


def delete(db: Connection, game_id: int) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def put_seats(db: Connection, game_id: int, seats: Iterable[Seat]) -> None:
    if rows := [(game_id, *seat) for seat in seats]:
        db.executemany("REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)


def remove_seat(db: Connection, game_id: int, number: int) -> None:
    db.execute("DELETE FROM seats WHERE game_id = ? AND number = ?", (game_id, number))


def add_move(db: Connection, game: GameRow, user_id: int | None, text: str) -> None:
    db.execute(
        "INSERT INTO moves VALUES (?, ?, ?, ?)", (game.id, len(game.moves) + 1, user_id, text)
    )


def remove_move(db: Connection, game: GameRow, number: int) -> None:
    keep_moves(db, game.id, number - 1)
    later = [(game.id, move.number - 1, move.user_id, move.text) for move in game.moves[number:]]
    db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", later)


def keep_moves(db: Connection, game_id: int, count: int) -> None:
    db.execute("DELETE FROM moves WHERE game_id = ? AND number > ?", (game_id, count))


def advance(db: Connection, game_id: int, now: datetime, timer: Timer) -> GameRow:
    """Begin a new revision, with a new timer. Buttons drawn before now are stale."""
    changes = "active_at = ?, deadline = ?, remind_at = ?, notify_at = ?"
    return _revise(db, game_id, changes, now.timestamp(), *_seconds(timer))


def end(db: Connection, game_id: int, ending: Ending, now: datetime) -> GameRow:
    return _revise(db, game_id, "ending = ?, ended_at = ?", ending, now.timestamp())


def set_settings(db: Connection, game_id: int, settings: str) -> None:
    db.execute("UPDATE games SET settings = ? WHERE id = ?", (settings, game_id))


def hand_over(db: Connection, game_id: int, user_id: int) -> None:
    db.execute("UPDATE games SET started_by = ? WHERE id = ?", (user_id, game_id))


def mark_weakened(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET weakened = TRUE WHERE id = ?", (game_id,))


def mark_helped(db: Connection, game_id: int, user_id: int) -> None:
    db.execute("UPDATE games SET helped = TRUE WHERE id = ?", (game_id,))
    db.execute("INSERT OR IGNORE INTO help_taken VALUES (?, ?)", (game_id, user_id))


def message(db: Connection, game_id: int) -> GameMessage | None:
    rows = db.execute(
        "SELECT message_id, shown_revision FROM games WHERE id = ? AND message_id", (game_id,)
    )
    return next(map(GameMessage._make, rows), None)


def show(db: Connection, game_id: int, new: GameMessage, may_post: bool) -> None:
    db.execute(
        "UPDATE games SET message_id = ?, shown_revision = ?, may_post = ? WHERE id = ?",
        (*new, may_post, game_id),
    )


def set_notification(db: Connection, game_id: int, message_id: int | None) -> None:
    db.execute("UPDATE games SET notification_id = ? WHERE id = ?", (message_id, game_id))


def shut_out_before(db: Connection, game: GameRow) -> bool:
    """Whether the same person started an earlier game here while the bot could not post."""
    query = """SELECT 1 FROM games WHERE channel_id = ? AND +started_by = ? AND id != ?
        AND NOT may_post"""
    return any(db.execute(query, (game.channel_id, game.started_by, game.id)))


def give_up_on_message(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET shown_revision = revision WHERE id = ?", (game_id,))


def _revise(db: Connection, game_id: int, changes: str, *values: object) -> GameRow:
    [row] = db.execute(
        f"UPDATE games SET revision = revision + 1, {changes} WHERE id = ? RETURNING {_GAME_ROW}",
        (*values, game_id),
    )
    return GameRow.of(row)


def _all(db: Connection, condition: str, *values: object) -> list[GameRow]:
    rows = db.execute(f"SELECT {_GAME_ROW} FROM games WHERE {condition}", values)
    return list(map(GameRow.of, rows))


def _first(db: Connection, condition: str, *values: object) -> GameRow | None:
    return next(iter(_all(db, f"{condition} ORDER BY id DESC LIMIT 1", *values)), None)


def _seconds(timer: Timer) -> list[float | None]:
    return [moment.timestamp() if moment else None for moment in timer]
