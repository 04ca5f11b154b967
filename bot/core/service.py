"""The base class of every service, its database decorators, and the form of a timed job."""

import secrets
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import wraps
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar, cast

from bot.core.clock import Clock
from bot.core.database import Database
from bot.core.preference_cache import PreferenceCache
from bot.core.workers import Workers

Schedule: TypeAlias = Iterable[tuple[Any, float]]
"""Pairs of a key, such as a game's id, and the Unix time when it is due, the earliest first."""


@dataclass(frozen=True, slots=True)
class Job:
    schedule: Callable[[Connection, datetime], Schedule]
    """It is read lazily, so a long one should be a query over an index."""
    run: Callable[[Any], Awaitable[object]]
    """Handles one key, which must remove it from the schedule. If it raises, it is retried."""


@dataclass(frozen=True, slots=True)
class Resources:
    database: Database
    workers: Workers
    clock: Clock
    typed_guesses: bool = False
    choices: PreferenceCache = field(default_factory=PreferenceCache)


class Service:
    def __init__(self, resources: Resources) -> None:
        self._database = resources.database
        self._workers = resources.workers
        self._clock = resources.clock
        self._choices = resources.choices
        self._typed_guesses = resources.typed_guesses


P = ParamSpec("P")
S = TypeVar("S", bound=Service)
T = TypeVar("T")


@dataclass(frozen=True)
class _OnConnection:
    """Decorates a method to run on a database thread. Callers await it, and omit `db`."""

    run: Callable[[Database, Callable[[Connection], Any]], Awaitable[Any]]

    def __call__(
        self, method: Callable[Concatenate[S, Connection, P], T]
    ) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
        @wraps(method)
        async def call(service: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
            result = self.run(service._database, lambda db: method(service, db, *args, **kwargs))
            return cast(T, await result)

        return call


reads = _OnConnection(Database.read)
writes = _OnConnection(Database.write)
writes_unsynced = _OnConnection(Database.write_unsynced)


def new_id(db: Connection, table: str) -> int:
    """Return an id for a row that buttons will refer to, above every id in the table.

    The step is large and random, so a restored backup does not repeat the ids that were used after
    it was made.
    """
    [(last,)] = db.execute(f"SELECT coalesce(max(id), 0) FROM {table}")
    return int(last) + 1_000_000 + secrets.randbelow(1_000_000)


def tables_with(db: Connection, column: str) -> list[str]:
    """Return the tables that have a column. Exporting and erasing use this, so none is missed."""
    query = """SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS c
        WHERE tables.type = 'table' AND c.name = ? ORDER BY 1"""
    return [name for (name,) in db.execute(query, (column,))]
