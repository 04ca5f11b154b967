"""The SQLite file: opening it, bringing it up to date, and taking turns with it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiosqlite

from bot.errors import StartupError

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._connection: aiosqlite.Connection | None = None
        # Coroutines that share a connection share its transaction, so they must take turns.
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = await aiosqlite.connect(self.path, isolation_level=None)
            await self._prepare(self._connection)
        except (OSError, sqlite3.Error) as error:
            await self.close()
            raise StartupError(f"Cannot use the database {self.path}: {error}.") from error

    async def close(self) -> None:
        async with self._turn:
            if self._connection is not None:
                await self._connection.close()
                self._connection = None

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn:
            if self._connection is None:
                raise sqlite3.ProgrammingError("the database is closed")
            yield self._connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[aiosqlite.Connection]:
        """One transaction: committed when the block ends, and undone if anything is raised."""
        async with self.reading() as connection:
            try:
                await connection.execute("BEGIN IMMEDIATE")
                yield connection
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise

    @staticmethod
    async def _prepare(connection: aiosqlite.Connection) -> None:
        connection.row_factory = sqlite3.Row
        [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise sqlite3.DatabaseError("a newer release of Bullhop wrote it, so upgrade Bullhop")
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
        )
        for number, migration in enumerate(MIGRATIONS[version:], start=version + 1):
            script = migration.read_text(encoding="utf-8")
            await connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;"
            )


async def check_database(path: Path) -> None:
    """Open the file as the bot would, and have SQLite read all of it."""
    database = Database(path)
    await database.open()
    try:
        async with database.writing() as db:
            [(verdict,)] = await db.execute_fetchall("PRAGMA integrity_check(1)")
    except sqlite3.Error as error:
        verdict = str(error)
    finally:
        await database.close()
    if verdict != "ok":
        raise StartupError(f"Cannot use the database {path}: {verdict}.")
