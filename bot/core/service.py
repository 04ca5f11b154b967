"""What every part of this package works with."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from datetime import datetime
from functools import wraps
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, TypeAlias, TypeVar

from bot.core.chosen_languages import ChosenLanguages
from bot.core.database import Database
from bot.core.workers import Workers

Clock: TypeAlias = Callable[[], datetime]


@dataclass(frozen=True, slots=True)
class Resources:
    database: Database
    workers: Workers
    clock: Clock
    languages: ChosenLanguages = field(default_factory=ChosenLanguages)


class Service:
    def __init__(self, resources: Resources) -> None:
        self._database = resources.database
        self._workers = resources.workers
        self._clock = resources.clock
        self._languages = resources.languages


P = ParamSpec("P")
S = TypeVar("S", bound=Service)
T = TypeVar("T")


def reads(
    method: Callable[Concatenate[S, Connection, P], T],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    """Make a method a query. Its callers await it, and leave out `db`."""

    @wraps(method)
    async def query(self: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._database.read(lambda db: method(self, db, *args, **kwargs))

    return query


def writes(
    method: Callable[Concatenate[S, Connection, P], T],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    """Make a method one transaction. Its callers await it, and leave out `db`."""

    @wraps(method)
    async def transaction(self: S, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._database.write(lambda db: method(self, db, *args, **kwargs))

    return transaction
