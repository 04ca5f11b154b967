"""People's running totals and ratings, and the leaderboards that they make."""

from datetime import datetime
from sqlite3 import Connection
from typing import NamedTuple

from bot.core.clock import moment

SETTLED_AFTER = 5
"""Rated games. Until then a rating is provisional, and ranks below the settled ones."""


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
        return self.games >= SETTLED_AFTER


def add_result(db: Connection, user_id: int, name: str, *, won: bool, drawn: bool = False) -> None:
    """Add a game to one of a person's tallies."""
    db.execute(
        """INSERT INTO tallies (user_id, name, played, won, drawn, streak, best_streak)
            VALUES (:user_id, :name, 1, :won, :drawn, :won, :won)
            ON CONFLICT DO UPDATE SET played = played + 1, won = won + :won, drawn = drawn + :drawn,
                streak = iif(:won, streak + 1, 0),
                best_streak = max(best_streak, iif(:won, streak + 1, 0))""",
        {"user_id": user_id, "name": name, "won": won, "drawn": drawn},
    )


def tallies(db: Connection, user_id: int) -> dict[str, Tally]:
    rows = db.execute(
        "SELECT name, played, won, drawn, streak, best_streak FROM tallies WHERE user_id = ?",
        (user_id,),
    )
    return {name: Tally(*rest) for name, *rest in rows}


def ratings(db: Connection, user_id: int) -> dict[str, Rating]:
    rows = db.execute("SELECT kind, mu, sigma, games FROM ratings WHERE user_id = ?", (user_id,))
    return {kind: Rating(*rest) for kind, *rest in rows}


def rating_history(
    db: Connection, user_id: int, kind: str, most: int
) -> list[tuple[datetime, float]]:
    """Someone's rating before the first of their latest rated games, and then after each."""
    latest = db.execute(
        """SELECT coalesce(ended_at, active_at) AS at, rating, rating_change
            FROM seats CROSS JOIN games ON id = game_id
            WHERE user_id = ? AND kind = ? AND rating IS NOT NULL
            ORDER BY at DESC, id DESC LIMIT ?""",
        (user_id, kind, most),
    ).fetchall()
    before = [(moment(at), rating - change) for at, rating, change in latest[-1:]]
    return before + [(moment(at), rating) for at, rating, _change in reversed(latest)]


def set_rating(db: Connection, user_id: int, kind: str, rating: Rating) -> None:
    db.execute(
        "REPLACE INTO ratings (user_id, kind, mu, sigma, games) VALUES (?, ?, ?, ?, ?)",
        (user_id, kind, *rating),
    )


def rated_meetings(db: Connection, kind: str, user_id: int, rival: int, since: datetime) -> int:
    """Count two people's recent rated games. Anyone forgotten may be that rival, so counts too."""
    [(meetings,)] = db.execute(
        """SELECT count(*) FROM seats CROSS JOIN games ON id = game_id
            WHERE user_id = ? AND rating_change IS NOT NULL AND kind = ? AND active_at > ?
                AND EXISTS (SELECT * FROM seats WHERE game_id = id AND user_id IN (?, 0))""",
        (user_id, kind, since.timestamp(), rival),
    )
    return int(meetings)


def leaders(db: Connection, guild_id: int, kind: str, most: int) -> list[tuple[int, Rating]]:
    rows = db.execute(
        """SELECT user_id, mu, sigma, games FROM members CROSS JOIN ratings USING (user_id)
            WHERE guild_id = ? AND kind = ? ORDER BY games < ?, mu DESC, user_id LIMIT ?""",
        (guild_id, kind, SETTLED_AFTER, most),
    )
    return [(user_id, Rating(*rest)) for user_id, *rest in rows]
