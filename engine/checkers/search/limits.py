"""What ends a search: its budget of nodes, the clock, or another thread."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from typing import NamedTuple, Self

import numpy as np

from engine.checkers.search.compiler import Struct, field, kernel

_SAFETY_SECONDS = 15.0
"""The clock on a budget of nodes, for a host that is far slower than expected."""
_LONGEST_SECONDS = 86_400.0
_SLOWEST_NODES_PER_SECOND = 10_000


def clamp_seconds(seconds: float) -> float:
    return min(max(seconds, 0), _LONGEST_SECONDS)


class Flag(Struct):
    is_raised: bool = field(np.bool_)


class StopSignal:
    """Like `threading.Event`, but compiled code can see it. One may serve many searches."""

    def __init__(self) -> None:
        self.flag = Flag.zeros()

    def set(self) -> None:
        self.flag.is_raised = True

    def is_set(self) -> bool:
        return bool(self.flag.is_raised)


class Nodes(Struct):
    """A node is a position scored."""

    allowed: int = field(np.int64)
    spent: int = field(np.int64)
    began: float = field(np.float64)
    seconds: float = field(np.float64)
    """How long after `began` the deadline is."""


class Budget(NamedTuple):
    """A search's limits as kernels see them."""

    nodes: Nodes
    timed_out: Flag
    stopped: Flag

    @classmethod
    def of(cls, allowed: float, stop: StopSignal | None = None) -> Self:
        nodes = Nodes.zeros()
        nodes.allowed, nodes.began, nodes.seconds = int(allowed), time.perf_counter(), inf
        return cls(nodes, Flag.zeros(), (stop or StopSignal()).flag)

    def fit_to_deadline(self) -> None:
        """Allow no more nodes than fit before the deadline, once their pace can be told.

        The timer alone would be late whenever its thread has to wait for a core.
        """
        nodes = self.nodes
        elapsed = time.perf_counter() - nodes.began
        if not nodes.spent:  # The time taken to set up says nothing of the pace.
            nodes.began, nodes.seconds = nodes.began + elapsed, nodes.seconds - elapsed
        elif elapsed > max(nodes.seconds, 0) / 4:
            nodes.allowed = min(nodes.allowed, int(nodes.spent * nodes.seconds / elapsed))


class Deadline(NamedTuple):
    """When to answer: at a time on the performance counter, or as soon as told to."""

    at: float
    stop: StopSignal

    @classmethod
    def after(cls, seconds: float | None, stop: StopSignal | None = None) -> Self:
        allowed = _SAFETY_SECONDS if seconds is None else clamp_seconds(seconds)
        return cls(time.perf_counter() + allowed, stop or StopSignal())

    def has_passed(self) -> bool:
        return self.stop.is_set() or time.perf_counter() >= self.at

    @contextmanager
    def budget(self, nodes: int) -> Iterator[Budget]:
        """Yield a budget that a timer ends at the deadline, since kernels have no clock."""
        budget = Budget.of(nodes, self.stop)
        budget.nodes.seconds = self.at - budget.nodes.began

        def time_out() -> None:
            budget.timed_out.is_raised = True

        if self.has_passed():
            time_out()
        timer = threading.Timer(budget.nodes.seconds, time_out)
        if nodes > _SLOWEST_NODES_PER_SECOND * budget.nodes.seconds:  # or the nodes run out first
            timer.start()
        try:
            yield budget
        finally:
            timer.cancel()


@kernel
def is_spent(budget: Budget) -> bool:
    nodes, timed_out, stopped = budget
    return nodes.spent >= nodes.allowed or timed_out.is_raised or stopped.is_raised
