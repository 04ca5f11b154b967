"""Saving a tournament, and finding it again by the time of its next step or by one of its games."""

from dataclasses import replace
from datetime import datetime, timedelta
from sqlite3 import Connection

from bot.core.jobs import Timetable
from bot.features.tournament.state import OPEN_FOR, Tournament
from bot.games import store
from bot.games.rows import Timer

# These keep a tournament within what Discord allows in one channel.
_BETWEEN_EDITS = timedelta(seconds=3)
_BETWEEN_THREADS = timedelta(seconds=1.5)

LONGEST_PAUSE = timedelta(minutes=1)
"""But for a set time to start, no step is rightly further off than this."""


def save(
    db: Connection, tournament: Tournament, now: datetime, deadline: datetime | None = None
) -> Tournament:
    """Store its settings as a new revision. A round keeps its deadline, and a wait begins anew."""
    row, settings = tournament.row, tournament.settings
    if deadline is None and tournament.unfinished:
        deadline = row.timer.deadline
    timer = Timer(deadline or (settings.starts_at or now) + OPEN_FOR)
    store.set_settings(db, row.id, settings)
    return plan_next_step(db, replace(tournament, row=store.advance(db, row.id, now, timer)), now)


def plan_next_step(db: Connection, tournament: Tournament, now: datetime) -> Tournament:
    """Put the next thing that the bot owes it on the timetable. One planned sooner stays so."""
    settings = tournament.settings
    times = [settings.announce_at]
    if not tournament.row.ending:
        times += [settings.starts_at, settings.round_begins_at]
    if tournament.next_to_open:
        times.append(now + _BETWEEN_THREADS)
    if tournament.row.is_behind:
        times.append(now + _BETWEEN_EDITS)
    if any(times):
        db.execute(
            """INSERT INTO tournament_steps (tournament_id, due_at) VALUES (?, ?)
                ON CONFLICT DO UPDATE SET due_at = min(due_at, excluded.due_at)""",
            (tournament.row.id, min(filter(None, times)).timestamp()),
        )
    return tournament


def clear_step(db: Connection, tournament_id: int) -> None:
    db.execute("DELETE FROM tournament_steps WHERE tournament_id = ?", (tournament_id,))


def steps_due(db: Connection, now: datetime) -> Timetable:
    """When each one's next step is due. One that a wrong clock planned is due now."""
    yield from db.execute(
        """SELECT tournament_id, 0 FROM tournament_steps CROSS JOIN games ON id = tournament_id
            WHERE due_at > ? AND json_extract(settings, '$.starts_at') IS NULL""",
        ((now + LONGEST_PAUSE).timestamp(),),
    )
    yield from db.execute("SELECT tournament_id, due_at FROM tournament_steps ORDER BY due_at")


def add_game(db: Connection, tournament_id: int, game_id: int) -> None:
    query = "INSERT INTO tournament_games (game_id, tournament_id) VALUES (?, ?)"
    db.execute(query, (game_id, tournament_id))


def tournament_of(db: Connection, game_id: int) -> int | None:
    rows = db.execute("SELECT tournament_id FROM tournament_games WHERE game_id = ?", (game_id,))
    return next((tournament_id for (tournament_id,) in rows), None)


def games_behind(db: Connection, tournament_id: int) -> list[int]:
    """Those of its games whose cards are out of date."""
    rows = db.execute(
        """SELECT id FROM tournament_games CROSS JOIN games ON id = game_id
            WHERE tournament_id = ? AND shown_revision < revision""",
        (tournament_id,),
    )
    return [game_id for (game_id,) in rows]
