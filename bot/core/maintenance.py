"""What a host does to the database as a whole: check it, restore it, keep it to one bot."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp

from filelock import FileLock, Timeout

from bot.core.backups import Backups, write_copy
from bot.core.database import MIGRATIONS, check_intact, explained, reading, schema_of
from bot.errors import StartupError

_SECONDS_FOR_THE_LOCK = 0.5
"""`is_in_use` holds it for a moment, and must not turn a starting bot away."""


def check(backups: Backups) -> str:
    """Have SQLite read all of the database, and change nothing. Return what a start will do."""
    path, schema = backups.database, 0
    with explained(path):
        _check_folder(path.parent)
        _check_folder(backups.folder)
        if path.exists():
            _check_writable(path)
            with reading(path) as db:
                check_intact(db, "integrity_check")
                schema = schema_of(db)
    if not schema:
        backups.check_may_start_afresh()
        return "The first start will make it."
    return "The next start will back it up and upgrade it." if schema < len(MIGRATIONS) else ""


def check_user(backups: Backups) -> None:
    """Turn root away from another user's database, since the bot could not use what it wrote."""
    is_root = sys.platform != "win32" and os.geteuid() == 0
    path = backups.database
    made_by_bot = path if path.exists() else _nearest_existing(backups.folder)
    if is_root and made_by_bot.stat().st_uid != 0:
        raise StartupError(
            f"Root would leave files beside {path} that the bot could not use. "
            "Run this as the bot's user, with `sudo -u`."
        )


def _nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if os.path.exists(each))  # noqa: PTH110


def _check_folder(folder: Path) -> None:
    """Raise unless this user could write in a folder, or else make it."""
    nearest = _nearest_existing(folder)
    if not nearest.is_dir():
        raise StartupError(f"Cannot make the folder {folder}, since {nearest} is a file.")
    _check_writable(nearest)


def _check_writable(path: Path) -> None:
    if not os.access(path, os.W_OK):
        raise StartupError(f"This user may not write to {path}.")


def restore(copy: Path, path: Path) -> Path | None:
    """Put a copy in the database's place. Return where the one that it replaces is now."""
    if not copy.is_file():
        raise StartupError(f"There is no backup at {copy}.")
    path = path.resolve()
    incoming, replaced = path.with_name(f".{path.name}.restored"), None
    with sole_use(path):
        try:
            write_copy(copy, incoming, unfinished_name=f"{path.name}.restore")
            if path.exists():
                replaced = _set_aside(path)
            for suffix in ("-wal", "-shm"):  # another database's log would damage this one
                Path(f"{path}{suffix}").unlink(missing_ok=True)
            incoming.replace(path)
        except (OSError, sqlite3.Error) as error:
            raise StartupError(f"Cannot restore {copy}: {error}.") from None
    return replaced


def _set_aside(path: Path) -> Path:
    """Move a database and its log to a new folder, unread, since they may be damaged."""
    folder = Path(mkdtemp(prefix=f"replaced-{datetime.now(UTC):%Y-%m-%d}-", dir=path.parent))
    for file in (path, Path(f"{path}-wal")):
        if file.exists():
            file.rename(folder / file.name)
    return folder / path.name


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Keep any other bot off this database. The lock dies with its process."""
    with explained(path):
        try:
            lock = _lock(path).acquire(timeout=_SECONDS_FOR_THE_LOCK)
        except Timeout:
            raise OSError("another Bullhop is running on it, so stop that one first") from None
    with lock:
        yield


def is_in_use(path: Path) -> bool:
    """Whether some process has the sole use of this database."""
    lock = _lock(path)
    if not Path(lock.lock_file).exists():
        return False
    try:
        with lock.acquire(blocking=False):
            return False
    except Timeout:
        return True


def _lock(path: Path) -> FileLock:
    return FileLock(f"{path.resolve()}.lock")
