"""People's running totals and ratings, and the leaderboards that they make."""

from collections.abc import Iterable
from typing import NamedTuple

from aiosqlite import Connection

from bot.store.records import Kind

SETTLED_AFTER = 5
"""Rated games. Until then a rating is provisional, and ranks below the settled ones."""


class Result(NamedTuple):
    user_id: int
    name: str
    won: bool
    drawn: bool = False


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


async def add_results(db: Connection, results: Iterable[Result]) -> None:
    await db.executemany(
        """INSERT INTO tallies VALUES (:user_id, :name, 1, :won, :drawn, :won, :won)
            ON CONFLICT DO UPDATE SET played = played + 1, won = won + :won, drawn = drawn + :drawn,
                streak = (streak + 1) * :won,
                best_streak = max(best_streak, (streak + 1) * :won)""",
        [result._asdict() for result in results],
    )


async def tallies(db: Connection, user_id: int) -> dict[str, Tally]:
    rows = await db.execute_fetchall(
        "SELECT name, played, won, drawn, streak, best_streak FROM tallies WHERE user_id = ?",
        (user_id,),
    )
    return {name: Tally(*rest) for name, *rest in rows}


async def add_guess_count(db: Connection, user_ids: Iterable[int], guesses: int) -> None:
    await db.executemany(
        "INSERT INTO guess_counts VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET games = games + 1",
        [(user_id, guesses) for user_id in user_ids],
    )


async def guess_counts(db: Connection, user_id: int) -> dict[int, int]:
    rows = await db.execute_fetchall(
        "SELECT guesses, games FROM guess_counts WHERE user_id = ?", (user_id,)
    )
    return {row["guesses"]: row["games"] for row in rows}


async def ratings(db: Connection, user_id: int) -> dict[Kind, Rating]:
    rows = await db.execute_fetchall(
        "SELECT kind, mu, sigma, games FROM ratings WHERE user_id = ?", (user_id,)
    )
    return {Kind(kind): Rating(*rest) for kind, *rest in rows}


async def set_rating(db: Connection, user_id: int, kind: Kind, rating: Rating) -> None:
    await db.execute("REPLACE INTO ratings VALUES (?, ?, ?, ?, ?)", (user_id, kind, *rating))


async def leaders(
    db: Connection, guild_id: int, kind: Kind, skip: int, most: int
) -> list[tuple[int, Rating]]:
    rows = await db.execute_fetchall(
        """SELECT user_id, mu, sigma, games FROM members CROSS JOIN ratings USING (user_id)
            WHERE guild_id = ? AND kind = ?
            ORDER BY games < ?, mu DESC, user_id LIMIT ? OFFSET ?""",
        (guild_id, kind, SETTLED_AFTER, most, skip),
    )
    return [(user_id, Rating(*rest)) for user_id, *rest in rows]
