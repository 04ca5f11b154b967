"""A dictionary that forgets each entry a fixed time after it was last set."""

from collections import OrderedDict
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from bot.core.service import Clock

K = TypeVar("K")
V = TypeVar("V")


class Expiring(Generic[K, V]):
    def __init__(self, life: timedelta, clock: Clock) -> None:
        self._life = life
        self._clock = clock
        self._entries: OrderedDict[K, tuple[datetime, V]] = OrderedDict()

    def set(self, key: K, value: V) -> None:
        self._forget_old()
        self._entries[key] = (self._clock() + self._life, value)
        self._entries.move_to_end(key)

    def get(self, key: K) -> V | None:
        self._forget_old()
        return self._entries[key][1] if key in self._entries else None

    def _forget_old(self) -> None:
        now = self._clock()
        while self._entries and next(iter(self._entries.values()))[0] <= now:
            self._entries.popitem(last=False)
