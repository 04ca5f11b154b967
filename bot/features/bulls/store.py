"""How many guesses each person's wins have taken, in shared games and in the daily."""

from collections.abc import Iterable
from sqlite3 import Connection


def add_guess_count(db: Connection, user_ids: Iterable[int], guesses: int) -> None:
    db.executemany(
        """INSERT INTO guess_counts (user_id, guesses, games) VALUES (?, ?, 1)
            ON CONFLICT DO UPDATE SET games = games + 1""",
        [(user_id, guesses) for user_id in user_ids],
    )


def guess_counts(db: Connection, user_id: int) -> dict[int, int]:
    rows = db.execute("SELECT guesses, games FROM guess_counts WHERE user_id = ?", (user_id,))
    return {row["guesses"]: row["games"] for row in rows}
