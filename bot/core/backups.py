"""Database backups: writing one safely, and rotating a folder of them."""

import filecmp
import logging
import os
import re
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

from filelock import FileLock

from bot.core.database_file import check_intact, check_room, reading, schema_of
from bot.errors import StartupError

log = logging.getLogger(__name__)

_INTERVAL = timedelta(days=1)
_DATE = "%Y-%m-%d-%H%M"


class Backup(NamedTuple):
    number: int
    """A sequence number. Backups are ordered by it, since the clock may have been wrong."""
    made_at: datetime
    path: Path


@dataclass(frozen=True, slots=True)
class Backups:
    """A folder of copies, with names like `bullhop-0042-2026-12-25-0930.db`, in UTC."""

    database: Path
    folder: Path
    keep: int | None = None
    """How many are kept. With None, all of them."""
    now: Callable[[], datetime] = lambda: datetime.now(UTC)

    def listed(self) -> list[Backup]:
        """List the backups, the oldest first."""
        name = re.escape(self.database.stem) + r"-(\d+)-(\d{4}-\d\d-\d\d-\d{4})(-schema\d+)?\.db"
        return sorted(
            Backup(int(found[1]), datetime.strptime(found[2], _DATE).replace(tzinfo=UTC), path)
            for path in self.folder.glob("*.db")
            if (found := re.fullmatch(name, path.name))
        )

    def make(self) -> Path:
        """Write the next copy, and only then remove the oldest. Raises `StartupError`."""
        with _backing_up(self.database, self.folder):
            copy = self._write_next()
            if self.keep:
                for old in self.listed()[: -self.keep]:
                    old.path.unlink()
        return copy

    def before_upgrade(self, schema: int) -> None:
        """Back up before a migration, removing only identical copies.

        With the usual rotation, a failing upgrade would soon replace every backup.
        """
        if not schema:
            self.check_may_create_database()
            return
        suffix = f"-schema{schema}"
        with _backing_up(self.database, self.folder):
            earlier_attempts = [
                each.path for each in self.listed() if each.path.stem.endswith(suffix)
            ]
            copy = self._write_next(suffix)
            for attempt in earlier_attempts:
                if filecmp.cmp(attempt, copy, shallow=False):
                    attempt.unlink()

    def check_may_create_database(self) -> None:
        """Raise if there are backups, which those of an empty database would soon replace."""
        if listed := self.listed():
            raise StartupError(
                f"The database {self.database} is missing or empty, but it has backups. Run "
                f"`bullhop restore {listed[-1].path}` with the same --config, if any. Or to start "
                f"afresh, move them out of {self.folder}."
            )

    def schedule(self, _db: Connection, now: datetime) -> Iterator[tuple[None, float]]:
        """Schedule a backup a day after the latest, or now if that is dated in the future."""
        listed = self.listed()
        if listed and listed[-1].made_at < now + _INTERVAL:
            yield None, (listed[-1].made_at + _INTERVAL).timestamp()
        else:
            yield None, 0

    def _write_next(self, suffix: str = "") -> Path:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        number = 1 + max((backup.number for backup in self.listed()), default=0)
        copy = self.folder / f"{self.database.stem}-{number:04}-{self.now():{_DATE}}{suffix}.db"
        write_copy(self.database, copy)
        log.info("Backed up to %s", copy)
        return copy


def back_up_as(database: Path, copy: Path) -> None:
    """Write one copy under a name that is not yet taken. Raises `StartupError`."""
    with _backing_up(database, copy.parent):
        if copy.exists():
            raise StartupError(f"{copy} already exists. Name a folder, for a new file each time.")
        write_copy(database, copy)


def write_copy(database: Path, copy: Path, unfinished_name: str = "") -> None:
    """Copy a database, even one in use. The copy appears whole and checked, or not at all."""
    # Always the same name, so that the next backup removes what a killed one left.
    unfinished = copy.with_name(f".{unfinished_name or database.name}.unfinished")
    _remove(unfinished)
    try:
        with reading(database) as db:
            if not schema_of(db):
                raise sqlite3.DatabaseError("it is empty")
            check_room(db, copy.parent)
            unfinished.touch(mode=0o600)  # it will hold people's data, and the games' secrets
            db.execute("VACUUM INTO ?", (str(unfinished.absolute()),))
        with reading(unfinished) as db:
            check_intact(db, "integrity_check")
        _sync(unfinished)
        unfinished.replace(copy)
        if sys.platform != "win32":  # which cannot open a folder
            _sync(copy.parent)
    finally:
        _remove(unfinished)


@contextmanager
def _backing_up(database: Path, folder: Path) -> Iterator[None]:
    """Lock out other backups of this database, and turn a failure into a `StartupError`."""
    if not database.is_file():
        raise StartupError(f"There is no database at {database} to back up.")
    lock = Path(f"{database.resolve()}.backup.lock")
    if not os.access(lock.parent, os.W_OK):  # a failing disk goes read-only, and needs a copy most
        lock = folder / f".{lock.name}"
    try:
        with FileLock(lock):
            yield
    except (OSError, sqlite3.Error) as error:
        raise StartupError(f"Cannot back up {database} to {folder}: {error}.") from None


def _remove(database: Path) -> None:
    for suffix in ("", "-journal"):
        Path(f"{database}{suffix}").unlink(missing_ok=True)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
