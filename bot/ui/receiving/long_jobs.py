"""Holds each person to one slow request at a time, such as a review or an export."""

from collections.abc import Iterator
from contextlib import contextmanager

from engine.errors import Refusal


class LongJobs:
    def __init__(self) -> None:
        self._busy: set[int] = set()

    @contextmanager
    def one_for(self, user_id: int) -> Iterator[None]:
        if user_id in self._busy:
            raise Refusal("I'm still working on your last request. One at a time, please.")
        self._busy.add(user_id)
        try:
            yield
        finally:
            self._busy.remove(user_id)
