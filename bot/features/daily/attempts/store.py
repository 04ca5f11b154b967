"""The daily puzzles' secrets, and people's attempts at them."""

import sqlite3
from datetime import date, datetime
from sqlite3 import Connection
from typing import Any, NamedTuple

from bot.core.zones import ONE_DAY
from bot.features.daily.attempts.state import Daily, PuzzleState, Standing

_THEIR_ATTEMPT = "user_id = :user AND day = :day AND mode = :mode"


class StoredAttempt(NamedTuple):
    progress: str | None
    solved_in: int | None
    revealed_on: str | None

    @property
    def is_unfinished(self) -> bool:
        """Whether it has had a step, and is not over."""
        return self.progress is not None and self.solved_in is None and self.revealed_on is None


def secret(db: Connection, daily: Daily[Any]) -> str:
    """A puzzle's secret. It is drawn when first needed, from those not yet used."""
    if stored := drawn_secret(db, daily):
        return stored
    query = "SELECT coalesce(max(cycle), 0) FROM daily_secrets WHERE mode = :mode AND cycle >= 0"
    [(cycle,)] = db.execute(query, daily.key)
    query = "SELECT secret FROM daily_secrets WHERE mode = ? AND cycle = ?"
    used = {text for (text,) in db.execute(query, (daily.kind.mode, cycle))}
    every = daily.kind.secrets()
    unused = [text for text in every if text not in used]
    drawn = daily.kind.draw(db, unused or every)
    add_secret(db, daily, drawn, cycle if unused else cycle + 1)
    return drawn


def drawn_secret(db: Connection, daily: Daily[Any]) -> str | None:
    query = "SELECT secret FROM daily_secrets WHERE day = :day AND mode = :mode"
    return next((text for (text,) in db.execute(query, daily.key)), None)


def add_secret(db: Connection, daily: Daily[Any], text: str, cycle: int) -> None:
    db.execute(
        """INSERT INTO daily_secrets (day, mode, secret, cycle)
            VALUES (:day, :mode, :secret, :cycle)""",
        daily.key | {"secret": text, "cycle": cycle},
    )


def other_secrets(db: Connection, daily: Daily[Any], since: date) -> set[str]:
    """The secrets of a puzzle's kind that were really played on other days, from one onwards."""
    rows = db.execute(
        """SELECT secret FROM daily_secrets
            WHERE mode = :mode AND day >= :since AND day != :day AND cycle >= 0""",
        daily.key | {"since": since.isoformat()},
    )
    return {text for (text,) in rows}


def attempt(db: Connection, user_id: int, daily: Daily[Any]) -> StoredAttempt | None:
    query = f"SELECT progress, solved_in, revealed_on FROM {_table(daily)} WHERE {_THEIR_ATTEMPT}"
    return next(map(StoredAttempt._make, db.execute(query, daily.key | {"user": user_id})), None)


def save(
    db: Connection, user_id: int, daily: Daily[Any], progress: str | None, now: datetime
) -> None:
    """Save an attempt. A new one notes the streak that it would carry on, in whatever zone."""
    db.execute(
        """INSERT INTO daily_attempts (user_id, day, mode, progress, touched_at, follows)
            VALUES (:user, :day, :mode, :progress, :now,
                (SELECT last_day FROM daily_records WHERE user_id = :user AND lapses_at > :now))
            ON CONFLICT DO UPDATE SET progress = :progress, touched_at = :now""",
        daily.key | {"user": user_id, "progress": progress, "now": now.timestamp()},
    )


def save_practice(
    db: Connection, user_id: int, daily: Daily[Any], state: PuzzleState, now: datetime
) -> None:
    outcome = {"progress": state.stored, "solved_in": state.solved_in, "now": now.timestamp()}
    db.execute(
        """REPLACE INTO daily_practice (user_id, day, mode, progress, solved_in, touched_at)
            VALUES (:user, :day, :mode, :progress, :solved_in, :now)""",
        daily.key | outcome | {"user": user_id},
    )


def clear_finished_practice(db: Connection, user_id: int, daily: Daily[Any]) -> None:
    db.execute(
        f"""DELETE FROM daily_practice
            WHERE {_THEIR_ATTEMPT} AND coalesce(solved_in, revealed_on) IS NOT NULL""",
        daily.key | {"user": user_id},
    )


def note_solved(db: Connection, user_id: int, daily: Daily[Any], count: int) -> None:
    kind = daily.kind
    guesses = count if kind.is_guessed and not kind.is_lucky(count) else None
    points = kind.points(count)
    db.execute(
        f"""UPDATE daily_attempts SET solved_in = :count, guesses = :guesses, points = :points
            WHERE {_THEIR_ATTEMPT}""",
        daily.key | {"user": user_id, "count": count, "guesses": guesses, "points": points},
    )


def note_revealed(db: Connection, user_id: int, daily: Daily[Any], today: date) -> None:
    db.execute(
        f"""UPDATE {_table(daily)} SET revealed_on = coalesce(revealed_on, :today)
            WHERE {_THEIR_ATTEMPT}""",
        daily.key | {"user": user_id, "today": today.isoformat()},
    )


def set_aside(db: Connection, user_id: int, daily: Daily[Any]) -> None:
    query = f"UPDATE {_table(daily)} SET touched_at = NULL WHERE {_THEIR_ATTEMPT}"
    db.execute(query, daily.key | {"user": user_id})


def note_shared(db: Connection, user_id: int, daily: Daily[Any], channel_id: int | None) -> bool:
    """Note where a result was last shared, and say whether that is a change."""
    updated = db.execute(
        f"""UPDATE daily_attempts SET shared_in = :channel
            WHERE {_THEIR_ATTEMPT} AND shared_in IS NOT :channel""",
        daily.key | {"user": user_id, "channel": channel_id},
    )
    return updated.rowcount > 0


def unsolved(db: Connection, user_id: int, since: date, now: datetime) -> list[sqlite3.Row]:
    """The `day`, `mode`, `is_practice`, `progress` and `touched_at` of open attempts.

    The one that was last looked at comes first.
    """
    is_open = "user_id = :user AND solved_in IS NULL AND revealed_on IS NULL"
    lately = (now - ONE_DAY).timestamp()
    return db.execute(
        f"""SELECT day, mode, FALSE AS is_practice, progress, touched_at FROM daily_attempts
                WHERE {is_open} AND day >= :since
            UNION ALL SELECT day, mode, TRUE, progress, touched_at FROM daily_practice
                WHERE {is_open} AND touched_at > :lately
            ORDER BY touched_at DESC""",
        {"user": user_id, "since": since.isoformat(), "lately": lately},
    ).fetchall()


def unfinished_mode(db: Connection, user_id: int, day: date) -> str | None:
    """The mode of a day's puzzle that someone has begun and not finished, if there is one."""
    query = """SELECT mode FROM daily_attempts WHERE user_id = ? AND day = ?
        AND progress IS NOT NULL AND solved_in IS NULL AND revealed_on IS NULL"""
    return next((mode for (mode,) in db.execute(query, (user_id, day.isoformat()))), None)


def missed(db: Connection, user_id: int, today: date) -> list[tuple[date, str, str]]:
    """Each mode's last attempt that is past playing, with its secret, unless shown before today."""
    rows = db.execute(
        """SELECT max(day), mode, secret, revealed_on FROM daily_attempts
            JOIN daily_secrets USING (day, mode)
            WHERE user_id = ? AND day < ? AND solved_in IS NULL AND progress IS NOT NULL
            GROUP BY mode""",
        (user_id, (today - ONE_DAY).isoformat()),
    )
    return [
        (date.fromisoformat(day), mode, secret)
        for day, mode, secret, revealed_on in rows
        if revealed_on in (None, today.isoformat())
    ]


def standing(db: Connection, guild_id: int, user_id: int, daily: Daily[Any]) -> Standing | None:
    """A solve's place among a server's, leaving out the lucky. Someone off its boards has none."""
    rows = db.execute(
        """SELECT solved_in, count(*), max(user_id = :user)
            FROM members CROSS JOIN daily_attempts USING (user_id)
            WHERE guild_id = :guild AND day = :day AND mode = :mode AND solved_in
            GROUP BY solved_in ORDER BY solved_in""",
        daily.key | {"guild": guild_id, "user": user_id},
    )
    place, solvers = None, 0
    for solved_in, tied, has_them in rows:
        if not daily.kind.is_lucky(solved_in):
            place = solvers + 1 if has_them else place
            solvers += tied
    return Standing(place, solvers) if place else None


def count_unsolved(db: Connection, user_id: int) -> int:
    """How many of someone's attempts ended with their being shown the answer."""
    query = """SELECT count(*) FROM daily_attempts
        WHERE user_id = ? AND revealed_on IS NOT NULL AND solved_in IS NULL"""
    return int(db.execute(query, (user_id,)).fetchone()[0])


def _table(daily: Daily[Any]) -> str:
    return "daily_practice" if daily.is_practice else "daily_attempts"
