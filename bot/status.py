"""How the bot is doing: what it notes in a file beside its database, and what is made of that."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from bot.core.backups import Backups
from bot.core.database import explained, reading, schema_of
from bot.core.maintenance import is_in_use
from bot.errors import StartupError

SECONDS_BETWEEN_NOTES = 5
_LONGEST_SILENCE = timedelta(minutes=1)
_NOTE_BYTES = 512


class Note(BaseModel):
    """What only the running bot knows."""

    noted_at: datetime
    version: str
    is_connected: bool
    servers: int
    last_round_at: datetime | None


class Report(NamedTuple):
    is_well: bool
    lines: dict[str, str]


@contextmanager
def noting(database: Path) -> Iterator[Callable[[Note], None]]:
    """Give the bot a way to leave its latest note, for as long as it runs."""
    path = _note_path(database)
    with explained(database):
        file = path.open("wb", buffering=0)

    def leave(note: Note) -> None:
        # One write over the last: a reader sees it whole, and a full disk still takes it.
        with suppress(OSError):
            file.seek(0)
            file.write(note.model_dump_json().encode().ljust(_NOTE_BYTES))

    try:
        yield leave
    finally:
        file.close()
        path.unlink(missing_ok=True)


def report(backups: Backups) -> Report:
    """Read how things stand, and change nothing. Well means running and connected."""
    database = backups.database
    is_well = False
    lines: dict[str, str] = {}
    try:
        with explained(database):
            is_well, lines = _of_the_bot(database)
            lines["Last backup"] = _of_the_backups(backups)
            lines |= _of_the_database(database)
    except StartupError as error:
        lines["Problem"] = str(error)
    return Report(is_well, lines)


def _of_the_bot(database: Path) -> Report:
    if not is_in_use(database):
        return Report(False, {"Bot": "not running"})
    try:
        note = Note.model_validate_json(_note_path(database).read_bytes())
    except (FileNotFoundError, ValidationError):
        return Report(False, {"Bot": "running, but not connected yet"})
    if datetime.now(UTC) - note.noted_at > _LONGEST_SILENCE:
        return Report(False, {"Bot": f"running, but silent since {_when(note.noted_at)}"})
    lines = {
        "Bot": "running and connected" if note.is_connected else "running, but not connected",
        "Version": note.version,
        "Scheduler": f"last ran {_when(note.last_round_at)}" if note.last_round_at else "not yet",
        "Servers": f"{note.servers:,}",
    }
    return Report(note.is_connected, lines)


def _of_the_backups(backups: Backups) -> str:
    listed = backups.listed()
    return f"{_when(listed[-1].made_at)}, {listed[-1].path}" if listed else "none yet"


def _of_the_database(database: Path) -> dict[str, str]:
    if database.exists():
        with reading(database) as db:
            if schema_of(db):
                [(in_all,)] = db.execute("SELECT count(*) FROM games")
                [(running,)] = db.execute("SELECT count(*) FROM games WHERE ended_at IS NULL")
                return {
                    "Games": f"{running:,} running, {in_all - running:,} finished",
                    "Database": f"{database.stat().st_size / 1e6:,.1f} MB, {database}",
                }
    return {"Database": f"none yet at {database}"}


def _when(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M} UTC"


def _note_path(database: Path) -> Path:
    return Path(f"{database.resolve()}.status")
