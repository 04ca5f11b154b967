"""Discord's rate limits: on the whole bot, and on writing to one channel."""

import time
from collections import defaultdict, deque

GLOBAL = (50, 1)
IN_A_CHANNEL = (5, 5)
"""So many requests in so many seconds."""


class Limits:
    """Windows slide, which is the strictest reading. No header warns the bot beforehand."""

    def __init__(self):
        self.refused = 0
        self._times = defaultdict(deque)

    def start_afresh(self):
        """Forget what a killed bot had just sent, which the next one has no way to know."""
        self._times.clear()

    def admits(self, method, channel_id):
        buckets = {None: GLOBAL}
        if channel_id and method != "GET":
            buckets[channel_id] = IN_A_CHANNEL
        now = time.monotonic()
        for key, (most, seconds) in buckets.items():
            times = self._times[key]
            while times and times[0] <= now - seconds:
                times.popleft()
            if len(times) >= most:
                self.refused += 1
                return False
        for key in buckets:
            self._times[key].append(now)
        return True
