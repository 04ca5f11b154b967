"""What the threads ask of Linux's scheduler. A thread's settings pass to those that it starts."""

import os
import random
import sys
from contextlib import suppress

_TO_A_TENTH = 10
"""Steps of niceness."""

if sys.platform == "linux":
    _CORES = sorted(os.sched_getaffinity(0))


def share_one_core() -> None:
    """On a machine with two cores, keep the threads that answer people to one of them.

    Only one of those threads can run Python at a time. From two cores they keep snatching that
    right from each other, and on one each finishes its job. The other core is left for searches.
    It saves no processor time, but beside busy programs answers come several times sooner.
    """
    if sys.platform == "linux" and len(_CORES) == 2:
        with suppress(OSError):  # a sandbox may forbid it
            os.sched_setaffinity(0, [random.choice(_CORES)])
            if os.sched_getscheduler(0) == os.SCHED_OTHER:
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def give_way() -> None:
    """Let this thread use any core, but only a tenth of one that others want.

    Idle priority would be too little. Beside a busy program the thread would starve, at times
    while it holds the GIL, and stall the whole bot.
    """
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_TO_A_TENTH)
        with suppress(OSError):
            os.sched_setaffinity(0, _CORES)
