"""The SQLite file: opening it, bringing it up to date, and taking turns with it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar

import aiosqlite
from aiosqlite import Connection

from bot.errors import StartupError

T = TypeVar("T")
R = TypeVar("R")
Saver: TypeAlias = Callable[[Connection, Sequence[T]], Awaitable[R]]

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))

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


class _AllOrNothing(sqlite3.Connection):
    def commit(self) -> None:
        """A failed commit can leave its transaction open, for the next writer to inherit."""
        try:
            super().commit()
        except sqlite3.Error:
            self.rollback()
            raise


class Database:
    reader: Connection
    """For reading outside a transaction. It sees what is committed, and waits for no writer."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections = AsyncExitStack()
        # Coroutines that share a connection share its transaction, so writers must take turns.
        self._turn = asyncio.Lock()
        self._batches: dict[Saver[Any, Any], tuple[list[Any], asyncio.Task[Any]]] = {}

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._writer = await self._connect()
            if self.path.stat().st_size < _LARGEST_CHECKED_AT_START:
                await check_intact(self._writer, "quick_check")
            await self._migrate()
            self.reader = await self._connect()
            await self.reader.execute("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error) as error:
            await self.close()
            raise unusable(self.path, error) from error

    async def close(self) -> None:
        async with self._turn:
            await self._connections.aclose()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Connection]:
        """One transaction: committed when the block ends, and undone if anything is raised.

        It begins at its first change. What it read before then holds, as nobody else writes.
        """
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._turn.acquire()
        except TimeoutError:
            raise sqlite3.OperationalError("database is locked") from None
        finish = self._writer.rollback
        try:
            yield self._writer
            finish = self._writer.commit
        finally:
            # The connection works in order, so the next writer can already queue behind this.
            self._turn.release()
            await finish()

    async def write_in_batch(self, save: Saver[T, R], change: T) -> R:
        """Share one transaction among all who bring a change to `save` while it waits its turn.

        The longer the queue of writers, the more each turn does, so a backlog drains.
        """
        if save not in self._batches:
            self._batches[save] = [], asyncio.create_task(self._save_batch(save))
        changes, saving = self._batches[save]
        changes.append(change)
        result: R = await asyncio.shield(saving)
        return result

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would otherwise linger for a while."""
        async with self._turn:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _save_batch(self, save: Saver[T, R]) -> R:
        async with AsyncExitStack() as transaction:
            try:
                db = await transaction.enter_async_context(self.writing())
            finally:
                changes, _ = self._batches.pop(save)
            return await save(db, changes)

    async def _connect(self) -> Connection:
        connecting = aiosqlite.connect(
            self.path, isolation_level="IMMEDIATE", timeout=_BUSY_SECONDS, factory=_AllOrNothing
        )
        connection = await self._connections.enter_async_context(connecting)
        connection.row_factory = sqlite3.Row
        return connection

    async def _migrate(self) -> None:
        [(version, tables)] = await self._writer.execute_fetchall(
            "SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version"
        )
        if version > len(MIGRATIONS):
            raise sqlite3.DatabaseError("a newer release of Bullhop wrote it, so upgrade Bullhop")
        if tables and not version:
            raise sqlite3.DatabaseError("it belongs to some other program")
        await self._writer.executescript(_SETTINGS)
        scripts = [migration.read_text(encoding="utf-8") for migration in MIGRATIONS[version:]]
        # With nothing to migrate this is still a write, which shows that writing is possible.
        await self._writer.executescript(
            f"BEGIN IMMEDIATE; {''.join(scripts)} PRAGMA user_version = {len(MIGRATIONS)}; COMMIT;"
        )


async def check_intact(db: Connection, pragma: Literal["quick_check", "integrity_check"]) -> None:
    [(verdict,)] = await db.execute_fetchall(f"PRAGMA {pragma}(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(f"it is malformed, so restore a backup ({verdict})")


def unusable(path: Path, cause: object) -> StartupError:
    return StartupError(f"Cannot use the database {path}: {cause}.")
