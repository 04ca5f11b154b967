"""What every part of this package works with."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias

from bot.store.database import Database
from bot.workers import Workers

Clock: TypeAlias = Callable[[], datetime]


@dataclass(frozen=True, slots=True)
class Resources:
    database: Database
    workers: Workers
    clock: Clock


class Service:
    def __init__(self, resources: Resources) -> None:
        self._database = resources.database
        self._workers = resources.workers
        self._clock = resources.clock
