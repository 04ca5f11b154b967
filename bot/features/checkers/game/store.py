"""Running totals for the solitaire, which has no rival to be rated against."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.games import results


class Solitaires(NamedTuple):
    played: int
    crossed: int
    fewest_moves: int | None


def add_solitaire(db: Connection, user_id: int, crossed: bool, moves: int | None) -> None:
    db.execute(
        """INSERT INTO solitaires (user_id, played, crossed, fewest_moves)
            VALUES (:user, 1, :crossed, :moves)
            ON CONFLICT DO UPDATE SET played = played + 1, crossed = crossed + :crossed,
                fewest_moves = coalesce(min(fewest_moves, :moves), fewest_moves, :moves)""",
        {"user": user_id, "crossed": crossed, "moves": moves},
    )


def solitaires(db: Connection, user_id: int) -> Solitaires | None:
    query = "SELECT played, crossed, fewest_moves FROM solitaires WHERE user_id = ?"
    return next(map(Solitaires._make, db.execute(query, (user_id,))), None)


def is_newcomer(db: Connection, user_id: int) -> bool:
    return "checkers" not in results.tallies(db, user_id) and not solitaires(db, user_id)
