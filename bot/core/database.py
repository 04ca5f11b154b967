"""The bot's connections to SQLite: migrations, queries, transactions and vacuuming."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from contextvars import copy_context
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from time import monotonic
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import aiosqlite

from bot.core.database_file import (
    MIGRATIONS,
    as_startup_error,
    check_intact,
    check_room,
    make_private,
    schema_of,
)
from bot.core.transactions import Write, commit_together

P = ParamSpec("P")
T = TypeVar("T")

_BUSY_SECONDS = 3
"""How long to wait for another program that has the file locked."""
_QUEUE_SECONDS = 10
"""How long a write may wait for earlier ones."""
_TRUNCATE_BUSY_SECONDS = 0.02
"""Long enough for one of the bot's own queries to finish. Every write waits meanwhile."""
_TRUNCATE_RETRY_SECONDS = 1
_CHECKPOINT_PAGES = 1000
"""SQLite's default size of log at which a commit also runs a checkpoint."""
_STEPS_BETWEEN_INTERRUPT_CHECKS = 10_000
_LARGEST_CHECKED_AT_START = 100_000_000
"""Bytes. Checking more would slow every start, so that is left to `bullhop check`."""
_STORAGE_ERRORS = (sqlite3.OperationalError, sqlite3.DatabaseError)
_SETTINGS = """
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA fullfsync = ON;  -- or a Mac's sync stops at the disk's own cache
"""


class _Connection(aiosqlite.Connection):
    """Runs a whole function on the connection's thread, where aiosqlite runs one statement.

    Switching threads costs several times as much as a statement.
    """

    async def call(self, work: Callable[[Connection], T]) -> T:
        result: T = await self._execute(copy_context().run, work, self._conn)  # type: ignore[no-untyped-call]
        return result


class Database:
    def __init__(
        self,
        path: Path,
        before_upgrade: Callable[[int], object] = lambda _schema: None,
        on_commit: Callable[[], None] = lambda: None,
    ) -> None:
        self.path = path
        self._on_commit = on_commit
        """Called on the event loop after each transaction that succeeds."""
        self.write_error: str | None = None
        """Why writing last failed, until a write succeeds."""
        self._vacuum_ended = 0.0
        self._before_upgrade = before_upgrade
        self._connections = AsyncExitStack()
        self._waiting: deque[Write[Any]] = deque()
        self._truncate_retry: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Create or migrate the file, and connect. Raises `StartupError`."""
        with as_startup_error(self.path):
            await asyncio.to_thread(self._prepare)
        self._writer = await self._connect()
        self._reader = await self._connect()
        await self._reader.execute("PRAGMA query_only = ON")
        await self.truncate_log()  # in case the bot was killed just after erasing someone

    async def close(self) -> None:
        if self._truncate_retry:
            self._truncate_retry.cancel()
        await self._connections.aclose()

    async def read(
        self, query: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query. It sees what is committed, and waits for no writer."""
        return await self._reader.call(lambda db: query(db, *args, **kwargs))

    async def write(
        self, change: Callable[Concatenate[Connection, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a function as one transaction: committed if it returns, rolled back if it raises.

        Transactions run one at a time, so nothing changes between its reads and its writes.
        """
        return await self._write(lambda db: change(db, *args, **kwargs), needs_sync=True)

    async def write_unsynced(self, change: Callable[[Connection], T]) -> T:
        """Run a transaction without waiting for the disk, so a power cut may undo it."""
        return await self._write(change, needs_sync=False)

    async def truncate_log(self) -> None:
        """Empty the write-ahead log, which holds old versions of deleted rows.

        If another program is reading, return at once and retry in the background.
        """
        if not await self._writer.call(_truncate_log) and not self._truncate_retry:
            self._truncate_retry = asyncio.create_task(self._truncate_log_later())

    async def vacuum(self, *, interruptible: bool) -> bool:
        """Rebuild the file, and return whether that finished. Raises `StartupError`.

        If `interruptible`, give up as soon as a write is queued. Reads go on either way.
        """
        caller = asyncio.current_task()

        def should_stop() -> bool:
            return bool((interruptible and self._waiting) or (caller and caller.cancelling()))

        def rebuild(db: Connection) -> bool:
            check_room(db, self.path.parent, copies=2)  # a temporary file, and the log
            try:
                return _vacuum(db, should_stop)
            finally:
                self._vacuum_ended = monotonic()

        with as_startup_error(self.path):
            # The log will hold the whole database. Copy it back on a thread that no write needs.
            await self._writer.execute_fetchall("PRAGMA wal_autocheckpoint = 0")
            try:
                is_rebuilt = await self._writer.call(rebuild)
                await asyncio.to_thread(_checkpoint, self.path)
            finally:
                await self._writer.execute_fetchall(
                    f"PRAGMA wal_autocheckpoint = {_CHECKPOINT_PAGES}"
                )
        await self.truncate_log()
        return is_rebuilt

    async def _truncate_log_later(self) -> None:
        await asyncio.sleep(_TRUNCATE_RETRY_SECONDS)
        self._truncate_retry = None
        await self.truncate_log()

    async def _write(self, change: Callable[[Connection], T], needs_sync: bool) -> T:
        caller, queued, context = asyncio.current_task(), monotonic(), copy_context()

        def change_if_still_wanted(db: Connection) -> T:
            if caller and caller.done():
                raise asyncio.InvalidStateError("the caller was cancelled")
            if monotonic() - max(queued, self._vacuum_ended) > _QUEUE_SECONDS:
                raise sqlite3.OperationalError(
                    f"earlier writes took over {_QUEUE_SECONDS} s: the disk is slow or overloaded"
                )
            return context.run(change, db)

        write = Write(change_if_still_wanted, needs_sync)
        self._waiting.append(write)
        await self._writer.call(partial(self._commit_waiting, write))
        if write.error:
            raise write.error
        self._on_commit()
        return cast(T, write.result)

    def _commit_waiting(self, write: Write[Any], db: Connection) -> None:
        """Commit a write and all those queued behind it, unless an earlier batch included it."""
        if not (self._waiting and self._waiting[0] is write):
            return
        batch = [self._waiting.popleft() for _ in range(len(self._waiting))]
        changes = db.total_changes
        commit_together(db, batch)
        errors = [each.error for each in batch if each.error]
        # Subclasses such as IntegrityError are faults of one statement, not of the storage.
        if failures := [error for error in errors if type(error) in _STORAGE_ERRORS]:
            self.write_error = str(failures[-1])
        elif db.total_changes > changes and not errors:
            self.write_error = None

    async def _connect(self) -> _Connection:
        connection = _Connection(partial(_connect, self.path), iter_chunk_size=64)
        await self._connections.enter_async_context(connection)
        return connection

    def _prepare(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch(mode=0o600)
        with closing(_connect(self.path)) as db:
            if self.path.stat().st_size < _LARGEST_CHECKED_AT_START:
                check_intact(db, "quick_check")
            schema = schema_of(db)
            make_private(self.path)
            if schema < len(MIGRATIONS):
                self._before_upgrade(schema)
            scripts = "".join(each.read_text(encoding="utf-8") for each in MIGRATIONS[schema:])
            db.execute("PRAGMA journal_mode = WAL")
            # With nothing to migrate this is still a write, which shows that writing is possible.
            db.executescript(
                f"BEGIN IMMEDIATE; {scripts} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;"
            )


def _connect(path: Path) -> Connection:
    db = sqlite3.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
    db.row_factory = sqlite3.Row
    db.executescript(_SETTINGS)
    return db


def _truncate_log(db: Connection) -> bool:
    """Try to empty the write-ahead log, and return whether that worked."""
    is_blocked = True
    db.execute(f"PRAGMA busy_timeout = {_TRUNCATE_BUSY_SECONDS * 1000:.0f}")
    with suppress(sqlite3.OperationalError):  # such as a full disk, which may not last
        [(is_blocked, _, _)] = db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    db.execute(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000}")
    return not is_blocked


def _vacuum(db: Connection, should_stop: Callable[[], bool]) -> bool:
    db.execute("PRAGMA temp_store = FILE")  # or the whole database is copied into memory
    db.set_progress_handler(should_stop, _STEPS_BETWEEN_INTERRUPT_CHECKS)
    try:
        db.execute("VACUUM")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
            raise
        return False
    finally:
        db.set_progress_handler(None, 0)
        db.execute("PRAGMA temp_store = MEMORY")
    return True


def _checkpoint(path: Path) -> None:
    with closing(_connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(PASSIVE)")
