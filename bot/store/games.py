"""Reading and changing games of any kind, with their seats and moves."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Literal

from aiosqlite import Connection

from bot.store.records import Ending, Kind, Record, Seat, Showing, Slot, Step, Timer
from engine.errors import Refusal

_RECORD = """
    *,
        (SELECT json_group_array(json_array(number, user_id, level, rank))
            FROM seats WHERE game_id = games.id) AS seats,
        (SELECT json_group_array(json_array(number, user_id, text))
            FROM moves WHERE game_id = games.id) AS moves
"""


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("That game is no longer there.")


async def find(db: Connection, game_id: int) -> Record | None:
    return await _first(db, "id = ?", game_id)


async def get(db: Connection, game_id: int) -> Record:
    if record := await find(db, game_id):
        return record
    raise Gone


async def latest(db: Connection, channel_id: int, slot: Slot) -> Record | None:
    """The game that is running in this slot, or else the last one that ended there."""
    return await _first(db, "channel_id = ? AND slot = ?", channel_id, slot)


async def running(db: Connection, channel_id: int, slot: Slot) -> Record | None:
    return await _first(db, "channel_id = ? AND slot = ? AND ended_at IS NULL", channel_id, slot)


async def last_played(db: Connection, channel_id: int, slot: Slot) -> Record | None:
    """The last game that ended in this slot with any move in it."""
    condition = """channel_id = ? AND slot = ? AND ended_at IS NOT NULL
        AND EXISTS (SELECT * FROM moves WHERE game_id = games.id)"""
    return await _first(db, condition, channel_id, slot)


async def running_of(db: Connection, user_id: int) -> list[Record]:
    """The running games that someone has a seat in."""
    condition = "ended_at IS NULL AND id IN (SELECT game_id FROM seats WHERE user_id = ?)"
    return await _all(db, condition, user_id)


async def running_in(
    db: Connection, place: Literal["channel", "guild"], its_id: int
) -> list[Record]:
    return await _all(db, f"{place}_id = ? AND ended_at IS NULL", its_id)


async def opened_by(db: Connection, user_id: int) -> list[tuple[Kind, int]]:
    """The kind and the channel of each running game that someone started."""
    rows = await db.execute_fetchall(
        "SELECT kind, channel_id FROM games WHERE started_by = ? AND ended_at IS NULL", (user_id,)
    )
    return [(Kind(kind), channel_id) for kind, channel_id in rows]


async def behind(db: Connection) -> list[int]:
    rows = await db.execute_fetchall("SELECT id FROM games WHERE shown_revision < revision")
    return [game_id for (game_id,) in rows]


async def create(
    db: Connection,
    kind: Kind,
    settings: str,
    *,
    channel_id: int,
    guild_id: int | None,
    answers_only: bool,
    started_by: int,
    now: datetime,
    timer: Timer,
    seats: Iterable[Seat],
) -> Record:
    place = (kind.slot, channel_id, guild_id, answers_only)
    times = (now.timestamp(), now.timestamp(), *_seconds(timer))
    cursor = await db.execute(
        """INSERT INTO games (kind, settings, started_by, slot, channel_id, guild_id, answers_only,
            started_at, active_at, deadline, remind_at) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (kind, settings, started_by, *place, *times),
    )
    assert cursor.lastrowid is not None
    await put_seats(db, cursor.lastrowid, seats)
    return await get(db, cursor.lastrowid)


async def delete(db: Connection, game_id: int) -> None:
    await db.execute("DELETE FROM games WHERE id = ?", (game_id,))


async def put_seats(db: Connection, game_id: int, seats: Iterable[Seat]) -> None:
    if rows := [(game_id, *seat) for seat in seats]:
        await db.executemany("REPLACE INTO seats VALUES (?, ?, ?, ?, ?)", rows)


async def remove_seat(db: Connection, game_id: int, number: int) -> None:
    await db.execute("DELETE FROM seats WHERE game_id = ? AND number = ?", (game_id, number))


async def add_move(db: Connection, game: Record, user_id: int | None, text: str) -> None:
    await db.execute(
        "INSERT INTO moves VALUES (?, ?, ?, ?)", (game.id, len(game.moves) + 1, user_id, text)
    )


async def take_steps(db: Connection, steps: Sequence[Step]) -> dict[Step, Record]:
    """`add_move` and `advance` for many games, leaving out each step that another overtook."""
    firsts = {step.game.id: step for step in reversed(steps)}
    values = [value for step in firsts.values() for value in _columns(step)]
    rows = ", ".join(["(?, ?, ?, ?, ?, ?, ?, ?)"] * len(firsts))
    table = f"""(WITH steps (game, seen, number, user_id, text, now, due, reminder)
        AS (VALUES {rows}) SELECT * FROM steps)"""
    await db.execute(
        f"""INSERT INTO moves SELECT game, number, user_id, text
            FROM {table} JOIN games ON id = game AND revision = seen""",
        values,
    )
    changed = await db.execute_fetchall(
        f"""UPDATE games SET revision = seen + 1, active_at = now, deadline = due,
                remind_at = reminder
            FROM {table} WHERE id = game AND revision = seen RETURNING {_RECORD}""",
        values,
    )
    return {firsts[record.id]: record for record in map(Record.of, changed)}


async def keep_moves(db: Connection, game_id: int, count: int) -> None:
    await db.execute("DELETE FROM moves WHERE game_id = ? AND number > ?", (game_id, count))


async def advance(db: Connection, game_id: int, now: datetime, timer: Timer) -> Record:
    """Begin a new revision, with a new timer. Buttons drawn before now are stale."""
    changes = "active_at = ?, deadline = ?, remind_at = ?"
    return await _revise(db, game_id, changes, now.timestamp(), *_seconds(timer))


async def end(db: Connection, game_id: int, ending: Ending, now: datetime) -> Record:
    return await _revise(db, game_id, "ending = ?, ended_at = ?", ending, now.timestamp())


async def set_settings(db: Connection, game_id: int, settings: str) -> None:
    await db.execute("UPDATE games SET settings = ? WHERE id = ?", (settings, game_id))


async def hand_over(db: Connection, game_id: int, user_id: int) -> None:
    await db.execute("UPDATE games SET started_by = ? WHERE id = ?", (user_id, game_id))


async def mark(db: Connection, game_id: int, flag: Literal["helped", "weakened"]) -> None:
    await db.execute(f"UPDATE games SET {flag} = TRUE WHERE id = ?", (game_id,))


async def showing(db: Connection, game_id: int) -> Showing | None:
    rows = await db.execute_fetchall(
        "SELECT message_id, shown_revision FROM games WHERE id = ? AND message_id", (game_id,)
    )
    return next(map(Showing._make, rows), None)


async def show(db: Connection, showings: Sequence[tuple[int, Showing]]) -> None:
    rows = [(*new, game_id) for game_id, new in showings]
    await db.executemany("UPDATE games SET message_id = ?, shown_revision = ? WHERE id = ?", rows)


async def give_up_showing(db: Connection, game_id: int) -> None:
    await db.execute("UPDATE games SET shown_revision = revision WHERE id = ?", (game_id,))


async def _revise(db: Connection, game_id: int, changes: str, *values: object) -> Record:
    [row] = await db.execute_fetchall(
        f"UPDATE games SET revision = revision + 1, {changes} WHERE id = ? RETURNING {_RECORD}",
        (*values, game_id),
    )
    return Record.of(row)


async def _all(db: Connection, condition: str, *values: object) -> list[Record]:
    return list(
        map(
            Record.of,
            await db.execute_fetchall(f"SELECT {_RECORD} FROM games WHERE {condition}", values),
        )
    )


async def _first(db: Connection, condition: str, *values: object) -> Record | None:
    return next(iter(await _all(db, f"{condition} ORDER BY id DESC LIMIT 1", *values)), None)


def _columns(step: Step) -> tuple[object, ...]:
    game = step.game
    move = (len(game.moves) + 1, step.user_id, step.text)
    return game.id, game.revision, *move, step.now.timestamp(), *_seconds(step.timer)


def _seconds(timer: Timer) -> tuple[float, float | None]:
    return timer.deadline.timestamp(), timer.remind_at.timestamp() if timer.remind_at else None
