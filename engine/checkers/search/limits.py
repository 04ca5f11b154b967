"""What ends a search: its budget of nodes, the clock, or another thread."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from engine.checkers.search.compiler import Flags, Integers, kernel


class StopSignal:
    """Like `threading.Event`, but compiled code can see it. One may serve many searches."""

    def __init__(self) -> None:
        self.flag: Flags = np.zeros(1, np.bool_)

    def set(self) -> None:
        self.flag[0] = True

    def is_set(self) -> bool:
        return bool(self.flag[0])


class Budget(NamedTuple):
    """A search's limits as kernels see them. Each array has one element."""

    nodes_allowed: int
    nodes_spent: Integers
    timed_out: Flags
    stopped: Flags


class Deadline(NamedTuple):
    """When to answer: at a time on the performance counter, or as soon as told to."""

    at: float
    stop: StopSignal

    def has_passed(self) -> bool:
        return self.stop.is_set() or time.perf_counter() >= self.at

    @contextmanager
    def budget(self, nodes: int) -> Iterator[Budget]:
        """Give a budget that runs out at the deadline: kernels have no clock, so a timer tells."""
        timed_out = StopSignal()
        if self.has_passed():
            timed_out.set()
        timer = threading.Timer(self.at - time.perf_counter(), timed_out.set)
        timer.start()
        try:
            yield Budget(nodes, np.zeros(1, np.int64), timed_out.flag, self.stop.flag)
        finally:
            timer.cancel()


@kernel
def is_spent(budget: Budget) -> bool:
    out_of_nodes = budget.nodes_spent[0] >= budget.nodes_allowed
    return bool(out_of_nodes or budget.timed_out[0] or budget.stopped[0])
