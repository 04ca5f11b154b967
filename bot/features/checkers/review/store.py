"""The engine's verdicts on a finished game, which take seconds to reach."""

from sqlite3 import Connection

from pydantic import TypeAdapter

from engine.checkers.search.hindsight import Judgement

_JUDGEMENTS = TypeAdapter(list[Judgement])


def load(db: Connection, game_id: int) -> list[Judgement] | None:
    rows = db.execute("SELECT judgements FROM reviews WHERE game_id = ?", (game_id,))
    return next((_JUDGEMENTS.validate_json(text) for (text,) in rows), None)


def save(db: Connection, game_id: int, judgements: list[Judgement]) -> None:
    """Store a game's judgements, unless it was erased while it was being judged."""
    db.execute(
        "REPLACE INTO reviews (game_id, judgements) SELECT id, ? FROM games WHERE id = ?",
        (_JUDGEMENTS.dump_json(judgements).decode(), game_id),
    )
