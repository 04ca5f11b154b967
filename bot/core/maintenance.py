"""What an operator does to the database as a whole: check it, copy it, keep it to one bot."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from bot.core.database import Database, check_intact, unusable
from bot.errors import StartupError


async def check(path: Path) -> None:
    """Open the file as the bot would, and have SQLite read all of it."""
    database = Database(path)
    await database.open()
    try:
        await database.read(check_intact, "integrity_check")
    except sqlite3.Error as error:
        raise unusable(path, error) from None
    finally:
        await database.close()


def back_up(path: Path, copy: Path) -> None:
    """Write a consistent copy, while the bot runs or not. It appears whole or not at all."""
    if not path.is_file():
        raise StartupError(f"There is no database at {path} to back up.")
    if copy.exists():
        raise StartupError(f"{copy} already exists. Name a new file.")
    try:
        with (
            TemporaryDirectory(dir=copy.parent) as folder,
            closing(sqlite3.connect(path)) as db,
        ):
            unfinished = Path(folder, "copy")
            unfinished.touch(mode=0o600)  # it will hold people's data, and the games' secrets
            db.execute("VACUUM INTO ?", (str(unfinished),))
            unfinished.rename(copy)
    except OSError as error:
        raise StartupError(f"Cannot write {copy}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise StartupError(f"Cannot back up {path} to {copy}: {error}.") from None


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """Two bots on one file would each make the bot's moves. The lock dies with its process."""
    try:
        lock = FileLock(f"{path.resolve()}.lock").acquire(blocking=False)
    except Timeout:
        raise unusable(path, "another Bullhop is running on it, so stop that one first") from None
    except OSError as error:
        raise unusable(path, error) from None
    with lock:
        yield
