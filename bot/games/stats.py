"""Players' totals, ratings and wins, and the types in which features report them."""

from collections.abc import Callable, Hashable, Sequence
from datetime import date, datetime
from enum import StrEnum
from sqlite3 import Connection
from typing import NamedTuple, TypeAlias

from bot.core import servers, zones
from bot.core.clock import moment
from bot.games.state import GameRow


class Period(StrEnum):
    TODAY = "today"
    MONTH = "month"
    ALL = "all"

    def key(self, day: date) -> str:
        """Return how the period that holds a day is stored."""
        return day.strftime({self.TODAY: "%Y-%m-%d", self.MONTH: "%Y-%m", self.ALL: "all"}[self])


def add_win(db: Connection, row: GameRow, user_id: int | None) -> None:
    if not user_id or not row.guild_id or not row.ended_at or row.user_installed:
        return
    day = zones.date_in(servers.load_settings(db, row.guild_id).zone, row.ended_at)
    servers.add_members(db, row.guild_id, [user_id])
    db.executemany(
        """INSERT INTO wins (guild_id, kind, period, user_id, wins) VALUES (?, ?, ?, ?, 1)
            ON CONFLICT DO UPDATE SET wins = wins + 1""",
        [(row.guild_id, row.kind, period.key(day), user_id) for period in Period],
    )


def kinds_won(db: Connection, guild_id: int) -> list[str]:
    rows = db.execute("SELECT DISTINCT kind FROM wins WHERE guild_id = ?", (guild_id,))
    return [kind for (kind,) in rows]


def leaders_by_wins(
    db: Connection, guild_id: int, kind: str, period: str, most: int
) -> list[tuple[int, int]]:
    """Return the people with the most wins in a period, and how many each has."""
    rows = db.execute(
        """SELECT user_id, wins FROM wins CROSS JOIN members USING (guild_id, user_id)
            WHERE guild_id = ? AND kind = ? AND period = ? ORDER BY wins DESC, user_id LIMIT ?""",
        (guild_id, kind, period, most),
    )
    return [(user_id, wins) for user_id, wins in rows]


GAMES_TO_SETTLE = 5
"""The number of rated games before which a rating is provisional, and ranks last."""


class Tally(NamedTuple):
    played: int
    won: int
    drawn: int
    streak: int
    best_streak: int

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn


class Rating(NamedTuple):
    mu: float
    sigma: float
    games: int

    @property
    def is_settled(self) -> bool:
        return self.games >= GAMES_TO_SETTLE


def add_result(db: Connection, user_id: int, name: str, *, won: bool, drawn: bool = False) -> None:
    db.execute(
        """INSERT INTO tallies (user_id, name, played, won, drawn, streak, best_streak)
            VALUES (:user_id, :name, 1, :won, :drawn, :won, :won)
            ON CONFLICT DO UPDATE SET played = played + 1, won = won + :won, drawn = drawn + :drawn,
                streak = iif(:won, streak + 1, 0),
                best_streak = max(best_streak, iif(:won, streak + 1, 0))""",
        {"user_id": user_id, "name": name, "won": won, "drawn": drawn},
    )


def load_tallies(db: Connection, user_id: int) -> dict[str, Tally]:
    rows = db.execute(
        "SELECT name, played, won, drawn, streak, best_streak FROM tallies WHERE user_id = ?",
        (user_id,),
    )
    return {name: Tally(*rest) for name, *rest in rows}


def load_ratings(db: Connection, user_id: int) -> dict[str, Rating]:
    rows = db.execute("SELECT kind, mu, sigma, games FROM ratings WHERE user_id = ?", (user_id,))
    return {kind: Rating(*rest) for kind, *rest in rows}


def rating_history(
    db: Connection, user_id: int, kind: str, most: int
) -> list[tuple[datetime, float]]:
    """Return someone's rating after each of their latest games, since it settled."""
    latest = db.execute(
        """SELECT coalesce(ended_at, active_at) AS at, rating
            FROM seats CROSS JOIN games ON id = game_id
            WHERE user_id = ? AND kind = ? AND rating IS NOT NULL AND NOT ifnull(games_to_place, 0)
            ORDER BY at DESC, id DESC LIMIT ?""",
        (user_id, kind, most),
    ).fetchall()
    return [(moment(at), rating) for at, rating in reversed(latest)]


def set_rating(db: Connection, user_id: int, kind: str, rating: Rating) -> None:
    db.execute(
        "REPLACE INTO ratings (user_id, kind, mu, sigma, games) VALUES (?, ?, ?, ?, ?)",
        (user_id, kind, *rating),
    )


def rated_meetings(db: Connection, kind: str, user_id: int, rival: int, since: datetime) -> int:
    """Count two people's recent rated games. Games against forgotten users count too."""
    [(meetings,)] = db.execute(
        """SELECT count(*) FROM seats CROSS JOIN games ON id = game_id
            WHERE user_id = ? AND rating_change IS NOT NULL AND kind = ? AND active_at > ?
                AND EXISTS (SELECT * FROM seats WHERE game_id = id AND user_id IN (?, 0))""",
        (user_id, kind, since.timestamp(), rival),
    )
    return int(meetings)


def leaders_by_rating(
    db: Connection, guild_id: int, kind: str, most: int
) -> list[tuple[int, Rating]]:
    rows = db.execute(
        """SELECT user_id, mu, sigma, games FROM members CROSS JOIN ratings USING (user_id)
            WHERE guild_id = ? AND kind = ? ORDER BY games < ?, mu DESC, user_id LIMIT ?""",
        (guild_id, kind, GAMES_TO_SETTLE, most),
    )
    return [(user_id, Rating(*rest)) for user_id, *rest in rows]


EVERYONE = -1
"""A value for `Ranking.most` that sets no limit."""


class Chart(NamedTuple):
    name: str
    png: bytes
    alt: str


class Subject(NamedTuple):
    """The user, server and time that `/stats` is asked for."""

    user_id: int
    guild_id: int | None
    now: datetime


class RatingHistory(NamedTuple):
    game: str
    """Its translated name."""
    ratings: Sequence[tuple[datetime, float]]
    """The rating after each of the latest games."""


class StatsSection(NamedTuple):
    lines: Sequence[str]
    chart: Callable[[], Chart] | None = None
    """Called on a drawing thread, and only where pictures are allowed."""
    history: RatingHistory | None = None


StatsReader: TypeAlias = Callable[[Connection, Subject], StatsSection | None]


class Ranking(NamedTuple):
    """The server, period and number of leaders that a leaderboard is asked for."""

    guild_id: int
    period: Period
    today: date
    now: datetime
    most: int


class Leader(NamedTuple):
    user_id: int
    score: Hashable
    """Leaders with equal scores share a place. One with None comes last, and has no place."""
    headline: str
    detail: str = ""


class Leaderboard(NamedTuple):
    name: str
    """Its value in `/leaderboard game`."""
    title: str
    command: str
    """The command that plays it, suggested when the board is empty."""
    leaders: Callable[[Connection, Ranking], list[Leader]]
    rule: Callable[[Period], str]
    played_at: Callable[[Connection, int], float | None]
    """Returns when it was last played in a server, if that was at all recently."""
