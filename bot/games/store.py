"""Reading and changing games of any kind, with their seats and moves."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from datetime import datetime
from sqlite3 import Connection
from typing import Literal, cast

from pydantic import BaseModel

from bot.core.clock import moment
from bot.core.request import Request
from bot.core.service import new_id
from bot.games.state import Ending, GameRow, NewGame, Seat, Timer
from engine.errors import N_, Refusal

_GAME_ROW = """
    games.*,
        (SELECT json_group_array(
                json_array(
                    number, user_id, level, rank, rating, rating_change, unrated, games_to_place))
            FROM seats WHERE game_id = games.id) AS seats,
        (SELECT json_group_array(json_array(number, user_id, text, seat))
            FROM moves WHERE game_id = games.id) AS moves,
        (SELECT json_group_array(json_array(user_id, name)) FROM names
            WHERE guild_id = coalesce(games.guild_id, 0) AND user_id IN (
                SELECT games.started_by
                UNION ALL SELECT user_id FROM seats WHERE game_id = games.id
                UNION ALL SELECT user_id FROM moves WHERE game_id = games.id)) AS names,
        (SELECT json_group_array(json_array(user_id, username))
            FROM seats JOIN usernames USING (user_id) WHERE game_id = games.id) AS usernames,
        (SELECT json_group_array(user_id) FROM help_taken WHERE game_id = games.id) AS help_taken_by
"""
_HAS_MOVES = "EXISTS (SELECT 1 FROM moves WHERE game_id = games.id)"
_RUNNING_IN_SLOT = "channel_id = ? AND slot = ? AND ended_at IS NULL"
_IS_SEATED = "EXISTS (SELECT 1 FROM seats WHERE game_id = id AND user_id = ? AND level IS NULL)"
_RECENT_GAMES = 20
_NEW_TURN = "active_at = :now, deadline = :deadline, remind_at = :remind_at, notify_at = :notify_at"


class GameNotFound(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("That game no longer exists."))


def find(db: Connection, game_id: int) -> GameRow | None:
    return _first(db, "id = ?", game_id)


def get(db: Connection, game_id: int) -> GameRow:
    if row := find(db, game_id):
        return row
    raise GameNotFound


def latest(db: Connection, channel_id: int, slot: str, now: datetime) -> GameRow | None:
    """Return the running game in this slot, or else the last one to have ended."""
    condition = "channel_id = ? AND slot = ? AND ended_at <= ? ORDER BY ended_at DESC, id DESC"
    return running(db, channel_id, slot) or _first(db, condition, channel_id, slot, now.timestamp())


def running(db: Connection, channel_id: int, slot: str, owner: int = 0) -> GameRow | None:
    """Return the game in the channel's slot, or in one person's own."""
    condition = f"{_RUNNING_IN_SLOT} AND iif(is_personal, started_by, 0) = ?"
    return _first(db, condition, channel_id, slot, owner)


def running_for(db: Connection, request: Request, slot: str) -> GameRow | None:
    """Return the running game that a command refers to.

    The order of preference is the channel's game if the user plays in it, their own game, the
    channel's game, and anyone's. A seat in a lobby does not count as playing.
    """
    condition = f"""id = (SELECT id FROM games WHERE {_RUNNING_IN_SLOT} ORDER BY
        ({_IS_SEATED} AND kind != 'lobby') DESC, is_personal, message_id DESC NULLS FIRST)"""
    return _first(db, condition, request.channel_id, slot, request.user_id)


def last_played(
    db: Connection, request: Request, slot: str, now: datetime, own_first: bool
) -> GameRow | None:
    """Return the last finished game with moves, or with `own_first` the user's own last, if any."""
    condition = f"""id = (SELECT id FROM (
            SELECT * FROM games WHERE channel_id = ? AND slot = ? AND ended_at <= ? AND {_HAS_MOVES}
            ORDER BY ended_at DESC, id DESC LIMIT {_RECENT_GAMES}
        ) ORDER BY (? AND id IN (SELECT game_id FROM seats WHERE user_id = ?)) DESC,
            is_personal AND started_by != ?, ended_at DESC, id DESC)"""
    where = request.channel_id, slot, now.timestamp()
    return _first(db, condition, *where, own_first, request.user_id, request.user_id)


def running_of(db: Connection, user_id: int) -> list[GameRow]:
    """Return the running games that someone started, sits at or has guessed in."""
    condition = """id IN (SELECT game_id FROM playing WHERE user_id = ?1
        UNION SELECT id FROM games WHERE started_by = ?1 AND ended_at IS NULL)"""
    return _all(db, condition, user_id)


def finished_by(db: Connection, user_id: int, *, skip: int, most: int) -> list[GameRow]:
    """Return someone's finished games that have moves or places, the newest first."""
    has_places = "EXISTS (SELECT 1 FROM seats WHERE game_id = games.id AND rank)"
    is_finished = f"""EXISTS (SELECT 1 FROM games
        WHERE id = game_id AND ended_at AND ({_HAS_MOVES} OR {has_places}))"""
    condition = f"""id IN (
            SELECT game_id FROM seats WHERE user_id = ?1 AND {is_finished}
            UNION SELECT game_id FROM moves WHERE user_id = ?1 AND {is_finished}
            ORDER BY game_id DESC LIMIT ?2 OFFSET ?3
        ) ORDER BY id DESC"""
    return _all(db, condition, user_id, most, skip)


def last_active_in(db: Connection, guild_id: int) -> datetime | None:
    """Return when a server's newest game was last played."""
    query = "SELECT active_at FROM games WHERE guild_id = ? ORDER BY id DESC LIMIT 1"
    return next((moment(seconds) for (seconds,) in db.execute(query, (guild_id,))), None)


def last_ended_at(kind: str, db: Connection, guild_id: int) -> float | None:
    """Return when a game of this kind last ended, among a server's latest games."""
    query = """SELECT max(ended_at) FROM (
            SELECT id, kind, ended_at FROM games WHERE guild_id = ? ORDER BY id DESC LIMIT 100
        ) WHERE kind = ?"""
    [(ended_at,)] = db.execute(query, (guild_id, kind))
    return cast(float | None, ended_at)


def running_in(db: Connection, place: Literal["channel", "guild"], its_id: int) -> list[GameRow]:
    return _all(db, f"{place}_id = ? AND ended_at IS NULL", its_id)


def reload_running(db: Connection, rows: Iterable[GameRow]) -> Iterator[GameRow]:
    """Reload each game in turn and yield it if still running, since one can affect another."""
    for game_id in sorted(row.id for row in rows):
        if (row := find(db, game_id)) and not row.ending:
            yield row


def places(db: Connection, game_id: int) -> dict[int, int]:
    """Return the place of each person who has one in a game, by their id."""
    query = "SELECT user_id, rank FROM seats WHERE game_id = ? AND user_id AND rank"
    return dict(db.execute(query, (game_id,)))


def opened_by(db: Connection, user_id: int) -> list[tuple[str, int]]:
    """Return the kind and the channel of each running game that someone started."""
    query = "SELECT kind, channel_id FROM games WHERE started_by = ? AND ended_at IS NULL"
    return [(kind, channel_id) for kind, channel_id in db.execute(query, (user_id,))]


def create(
    db: Connection,
    kind: str,
    slot: str | None,
    request: Request,
    opening: NewGame,
    *,
    language: str,
    now: datetime,
) -> GameRow:
    values = asdict(request) | _opening_values(kind, slot, opening, now) | {"language": language}
    game_id = values["id"] = new_id(db, "games")
    db.execute(
        """INSERT INTO games (id, kind, slot, settings, language, started_by, channel_id, guild_id,
                is_personal, user_installed, started_at, active_at, deadline, remind_at, notify_at)
            VALUES (:id, :kind, :slot, :settings, :language, :user_id, :channel_id, :guild_id,
                :is_personal, :user_installed, :now, :now, :deadline, :remind_at, :notify_at)""",
        values,
    )
    put_seats(db, game_id, opening.seats)
    return get(db, game_id)


def convert(
    db: Connection, game_id: int, kind: str, slot: str, opening: NewGame, now: datetime
) -> GameRow:
    """Turn a lobby or an invitation into its game, which keeps its id and its messages."""
    db.execute("DELETE FROM seats WHERE game_id = ?", (game_id,))
    put_seats(db, game_id, opening.seats)
    changes = f"""kind = :kind, slot = :slot, is_personal = :is_personal, settings = :settings,
        started_at = :now, {_NEW_TURN}"""
    return _revise(db, game_id, changes, _opening_values(kind, slot, opening, now))


def put_seats(db: Connection, game_id: int, seats: Iterable[Seat]) -> None:
    if rows := [seat._asdict() | {"game": game_id} for seat in seats]:
        db.executemany(
            """REPLACE INTO seats
                    (game_id, number, user_id, level, rank, rating, rating_change, unrated,
                        games_to_place)
                VALUES (:game, :number, :user_id, :level, :rank, :rating, :rating_change, :unrated,
                    :games_to_place)""",
            rows,
        )


def remove_seat(db: Connection, game_id: int, number: int) -> None:
    db.execute("DELETE FROM seats WHERE game_id = ? AND number = ?", (game_id, number))


def add_move(
    db: Connection, game: GameRow, user_id: int | None, text: str, seat: int | None = None
) -> None:
    db.execute(
        "INSERT INTO moves (game_id, number, user_id, text, seat) VALUES (?, ?, ?, ?, ?)",
        (game.id, len(game.moves) + 1, user_id, text, seat),
    )


def copy_moves(db: Connection, from_id: int, to_id: int, count: int) -> None:
    """Start a game with another's first moves, as nobody's."""
    db.execute(
        """INSERT INTO moves (game_id, number, text)
            SELECT ?, number, text FROM moves WHERE game_id = ? AND number <= ?""",
        (to_id, from_id, count),
    )


def keep_moves(db: Connection, game_id: int, count: int) -> None:
    db.execute("DELETE FROM moves WHERE game_id = ? AND number > ?", (game_id, count))


def advance(db: Connection, game_id: int, now: datetime, timer: Timer) -> GameRow:
    """Begin a new revision, with a new timer. Buttons drawn before now are stale."""
    return _revise(db, game_id, _NEW_TURN, _turn_values(timer, now))


def end(db: Connection, game_id: int, ending: Ending, now: datetime) -> GameRow:
    values = {"ending": ending, "now": now.timestamp()}
    return _revise(db, game_id, "ending = :ending, ended_at = :now", values)


def set_settings(db: Connection, game_id: int, settings: BaseModel) -> None:
    db.execute("UPDATE games SET settings = ? WHERE id = ?", (settings.model_dump_json(), game_id))


def hand_over(db: Connection, game_id: int, user_id: int) -> None:
    db.execute("UPDATE games SET started_by = ? WHERE id = ?", (user_id, game_id))


def mark_weakened(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET weakened = TRUE WHERE id = ?", (game_id,))


def mark_helped(db: Connection, game_id: int, user_id: int) -> None:
    db.execute(
        "INSERT OR IGNORE INTO help_taken (game_id, user_id) VALUES (?, ?)", (game_id, user_id)
    )


def give_up_on_message(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET shown_revision = revision WHERE id = ?", (game_id,))


def _revise(db: Connection, game_id: int, changes: str, values: Mapping[str, object]) -> GameRow:
    db.execute(
        f"UPDATE games SET revision = revision + 1, {changes} WHERE id = :id",
        {**values, "id": game_id},
    )
    return get(db, game_id)


def _all(db: Connection, condition: str, *values: object) -> list[GameRow]:
    rows = db.execute(f"SELECT {_GAME_ROW} FROM games WHERE {condition}", values)
    return list(map(GameRow.of, rows))


def _first(db: Connection, condition: str, *values: object) -> GameRow | None:
    return next(iter(_all(db, f"{condition} LIMIT 1", *values)), None)


def _opening_values(
    kind: str, slot: str | None, opening: NewGame, now: datetime
) -> dict[str, object]:
    what = {"kind": kind, "slot": slot, "settings": opening.settings.model_dump_json()}
    return what | {"is_personal": opening.is_personal} | _turn_values(opening.timer, now)


def _turn_values(timer: Timer, now: datetime) -> dict[str, object]:
    moments = timer._asdict() | {"now": now}
    return {name: when.timestamp() if when else None for name, when in moments.items()}
