"""Each person's records and solitaire totals, and the strength that `auto` plays them at."""

from sqlite3 import Connection
from typing import NamedTuple

from bot.features.checkers.options import AUTO
from bot.features.checkers.state import CheckersState, Record
from bot.games import stats
from engine.checkers.strength import Estimate, lead_over_average_rival, playable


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
    return "checkers" not in stats.load_tallies(db, user_id) and not solitaires(db, user_id)


_LEAD_OF_A_LEAVER = -5
"""The largest lead, in steps, that is credited to someone who gave up."""


def learn_strength(db: Connection, state: CheckersState) -> None:
    """Update a player's estimated strength after a game against `auto`. Ignore helped wins."""
    row, theirs = state.row, state.row.seats[0]
    if state.settings.level != AUTO or state.is_between_people or not theirs.rank:
        return
    # Where the rest play on for places, the lead is taken when the first of them finishes.
    decided = (turn.before for turn in state.game.turns if turn.before.finished)
    ahead = lead_over_average_rival(next(decided, state.game.position), theirs.number)
    if state.game.outcome is None:
        ahead = min(ahead, _LEAD_OF_A_LEAVER)
    if ahead < 0 or not (row.was_helped or row.weakened):
        query = "REPLACE INTO checkers_strengths (user_id, strength, games) VALUES (?, ?, ?)"
        db.execute(query, (row.started_by, *estimate(db, row.started_by).after(ahead)))


def estimate(db: Connection, user_id: int) -> Estimate:
    """Return a player's estimated strength. Before any game of `auto`, use their rating."""
    query = "SELECT strength, games FROM checkers_strengths WHERE user_id = ?"
    if row := db.execute(query, (user_id,)).fetchone():
        return Estimate(*row)
    rating = stats.load_ratings(db, user_id).get("checkers")
    return Estimate(playable(rating.mu), games=1) if rating and rating.is_settled else Estimate()


def load_record(db: Connection, state: CheckersState) -> Record:
    """Return the first seat's record, as of a game for two that has ended."""
    row, (own, rival) = state.row, state.row.seats
    [(won, lost, fewest_moves)] = db.execute(
        """SELECT total(is_rival AND own < theirs), total(is_rival AND own > theirs),
                min(iif(own < theirs AND is_comparable,
                    (SELECT (max(number) + 1) / 2 FROM moves WHERE game_id = id), NULL))
            FROM (SELECT id, own.rank AS own, rival.rank AS theirs,
                    rival.user_id IS :rival AND rival.level IS :level AS is_rival,
                    json_extract(settings, '$.rules') = json_extract(:settings, '$.rules')
                        AND NOT EXISTS (SELECT * FROM help_taken WHERE game_id = id)
                        AND ending = 'won' AS is_comparable
                FROM seats AS own CROSS JOIN games ON id = own.game_id
                    CROSS JOIN seats AS rival ON rival.game_id = id AND rival.number != own.number
                WHERE own.user_id = :user AND kind = :kind AND id <= :game
                    AND json_extract(settings, '$.players') = 2
                    AND json_extract(settings, '$.is_practice') IS NOT 1)""",
        {"user": own.user_id, "rival": rival.user_id, "level": rival.level}
        | {"kind": row.kind, "game": row.id, "settings": row.settings},
    )
    return Record(int(won), int(lost), fewest_moves, estimate(db, own.user_id or 0).strength)
