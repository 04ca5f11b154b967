"""The SQLite file: opening it, bringing it up to date, and running queries and transactions."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import AsyncExitStack
from contextvars import copy_context
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from time import monotonic
from typing import Concatenate, Literal, ParamSpec, TypeVar

import aiosqlite

from bot.errors import StartupError

P = ParamSpec("P")
T = TypeVar("T")

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))

_OLDEST_SQLITE = (3, 35, 0)
"""The first with RETURNING, and with an upsert that names no column."""
_BUSY_SECONDS = 3
"""How long to wait for another program that has the file locked."""
_QUEUE_SECONDS = 10
_LARGEST_CHECKED_AT_START = 100_000_000
"""Bytes. Reading through more would slow every start, so that is left to `bullhop check`."""
_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
"""


class _Lane(aiosqlite.Connection):
    """Takes a whole function to the connection's thread, where aiosqlite takes one statement.

    The trip costs several times what a statement does.
    """

    async def run(self, work: Callable[[Connection], T]) -> T:
        result: T = await self._execute(copy_context().run, work, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_commit: Callable[[], None] = lambda: None
        """Called on the event loop after each transaction that succeeds."""
        self._lanes = AsyncExitStack()

    async def open(self) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            has, needs = (
                ".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, _OLDEST_SQLITE)
            )
            raise StartupError(
                f"This Python has SQLite {has}, and Bullhop needs {needs} or later. "
                "Upgrade the system, or install a Python that brings its own."
            )
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._writer = await self._open_lane()
            if self.path.stat().st_size < _LARGEST_CHECKED_AT_START:
                await self.write(check_intact, "quick_check")
            await self.write(_migrate)
            self._reader = await self._open_lane()
            await self._reader.execute("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error) as error:
            await self.close()
            raise unusable(self.path, error) from error

    async def close(self) -> None:
        await self._lanes.aclose()

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """It sees what is committed, and waits for no writer."""
        return await self._reader.run(lambda db: query(db, *args, **kwargs))

    async def write(
        self, change: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a function as one transaction: committed if it returns, and undone if it raises.

        They run one at a time, so what it reads still holds when it writes.
        """
        caller, expires = asyncio.current_task(), monotonic() + _QUEUE_SECONDS

        def transact(db: Connection) -> T:
            # Behind a locked file, each one in the queue would wait out its own `_BUSY_SECONDS`.
            if monotonic() > expires or (caller and caller.done()):
                raise sqlite3.OperationalError("database is locked")
            with db:
                return change(db, *args, **kwargs)

        result = await self._writer.run(transact)
        self.on_commit()
        return result

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger for a while."""
        await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _open_lane(self) -> _Lane:
        lane = _Lane(partial(_connect, self.path), iter_chunk_size=64)
        await self._lanes.enter_async_context(lane)
        return lane


def check_intact(db: Connection, pragma: Literal["quick_check", "integrity_check"]) -> None:
    [(verdict,)] = db.execute(f"PRAGMA {pragma}(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"it is malformed, so restore a backup ({verdict})")


def unusable(path: Path, cause: object) -> StartupError:
    return StartupError(f"Cannot use the database {path}: {cause}.")


def _connect(path: Path) -> Connection:
    db = sqlite3.connect(path, isolation_level="IMMEDIATE", timeout=_BUSY_SECONDS)
    db.row_factory = sqlite3.Row
    return db


def _migrate(db: Connection) -> None:
    [(version, tables)] = db.execute(
        "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version"
    )
    if version > len(MIGRATIONS):
        raise sqlite3.DatabaseError("a newer release of Bullhop wrote it, so upgrade Bullhop")
    if tables and not version:
        raise sqlite3.DatabaseError("it belongs to some other program")
    db.executescript(_SETTINGS)
    scripts = [migration.read_text(encoding="utf-8") for migration in MIGRATIONS[version:]]
    # With nothing to migrate this is still a write, which shows that writing is possible.
    db.executescript(
        f"BEGIN IMMEDIATE; {''.join(scripts)} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;"
    )
