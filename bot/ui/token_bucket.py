"""A share of Discord's limit on requests, for those that can be done without."""

from time import monotonic


class TokenBucket:
    def __init__(self, per_second: float, most_saved: int) -> None:
        self._per_second = per_second
        self._most_saved = most_saved
        self._saved = float(most_saved)
        self._counted_at = monotonic()

    def spend(self) -> bool:
        """Take one request from it, if there is one to take."""
        now = monotonic()
        earned = (now - self._counted_at) * self._per_second
        self._saved, self._counted_at = min(self._saved + earned, self._most_saved), now
        if self._saved < 1:
            return False
        self._saved -= 1
        return True
