"""Lowers the priority of the threads that do long work."""

import os
import sys
from contextlib import suppress

_TO_A_TENTH = 10
"""Steps of niceness."""


def give_way() -> None:
    """Give this thread, and whatever it starts, only a tenth of a core that others want.

    Idle priority would be too little. Beside a busy program the thread would starve, at times
    while it holds the GIL, and stall the whole bot.
    """
    if sys.platform == "linux":  # elsewhere, niceness is the whole process's
        with suppress(OSError):  # a sandbox may forbid it
            os.nice(_TO_A_TENTH)
