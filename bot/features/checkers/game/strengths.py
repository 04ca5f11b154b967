"""How strong `auto` takes each person to be."""

from sqlite3 import Connection

from bot.features.checkers.game.state import CheckersState
from bot.features.checkers.levels import AUTO
from bot.games import results
from engine.checkers.strength import Estimate, lead, playable

_LEAD_OF_A_LEAVER = -5
"""In steps, at most. Someone who gives up thinks that they are behind."""


def learn_strength(db: Connection, state: CheckersState) -> None:
    """Move someone's estimate by a game against `auto` that has ended. Help spoils only a win."""
    row, theirs = state.row, state.row.seats[0]
    if not (state.settings.level == AUTO and state.is_against_bot_alone and theirs.rank):
        return
    ahead = lead(state.game.position, theirs.number)
    if state.game.outcome is None:
        ahead = min(ahead, _LEAD_OF_A_LEAVER)
    if ahead < 0 or not (row.was_helped or row.weakened):
        query = "REPLACE INTO checkers_strengths (user_id, strength, games) VALUES (?, ?, ?)"
        db.execute(query, (row.started_by, *estimate(db, row.started_by).after(ahead)))


def estimate(db: Connection, user_id: int) -> Estimate:
    """How strong someone is taken to be. Before their first game of `auto`, by their rating."""
    query = "SELECT strength, games FROM checkers_strengths WHERE user_id = ?"
    if row := db.execute(query, (user_id,)).fetchone():
        return Estimate(*row)
    rating = results.ratings(db, user_id).get("checkers")
    return Estimate(playable(rating.mu), games=1) if rating and rating.is_settled else Estimate()
