"""Wins in a server, counted by the day, by the month and for all time."""

from datetime import date
from enum import StrEnum
from sqlite3 import Connection

from bot.core import server_settings, servers, zones
from bot.games.rows import GameRow


class Period(StrEnum):
    TODAY = "today"
    MONTH = "month"
    ALL = "all"

    def key(self, day: date) -> str:
        """How the period that holds a day is stored."""
        return day.strftime({self.TODAY: "%Y-%m-%d", self.MONTH: "%Y-%m", self.ALL: "all"}[self])


def add_win(db: Connection, row: GameRow, user_id: int | None) -> None:
    if not user_id or not row.guild_id or not row.ended_at or row.user_installed:
        return
    day = zones.date_in(server_settings.load(db, row.guild_id).zone, row.ended_at)
    servers.add_members(db, row.guild_id, [user_id])
    db.executemany(
        """INSERT INTO wins (guild_id, kind, period, user_id, wins) VALUES (?, ?, ?, ?, 1)
            ON CONFLICT DO UPDATE SET wins = wins + 1""",
        [(row.guild_id, row.kind, period.key(day), user_id) for period in Period],
    )


def kinds_won(db: Connection, guild_id: int) -> list[str]:
    rows = db.execute("SELECT DISTINCT kind FROM wins WHERE guild_id = ?", (guild_id,))
    return [kind for (kind,) in rows]


def leaders(
    db: Connection, guild_id: int, kind: str, period: str, most: int
) -> list[tuple[int, int]]:
    """The people with the most wins in a period, and how many each has."""
    rows = db.execute(
        """SELECT user_id, wins FROM wins CROSS JOIN members USING (guild_id, user_id)
            WHERE guild_id = ? AND kind = ? AND period = ? ORDER BY wins DESC, user_id LIMIT ?""",
        (guild_id, kind, period, most),
    )
    return [(user_id, wins) for user_id, wins in rows]
