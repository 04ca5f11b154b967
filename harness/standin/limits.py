"""Discord's rate limits: the global one, and a bucket for each route, with its headers."""

import time
from collections import Counter, deque
from dataclasses import dataclass
from typing import NamedTuple

from harness.standin.faults import Rejected


class Limit(NamedTuple):
    requests: int
    seconds: float
    scope: str = ""
    """The path parameter that has a bucket for each of its values, if any."""


GLOBAL = Limit(50, 1)
_IN_A_CHANNEL, _FOR_A_TOKEN = Limit(5, 5, "channel"), Limit(5, 2, "token")
_ANY_OTHER_ROUTE = Limit(1000, 1)
THREADS = "POST /channels/{channel}/threads"
EDITS = "PATCH /channels/{channel}/messages/{message}"
ROUTES = {
    "PUT /applications/{application}/commands": Limit(2, 60),
    THREADS: Limit(50, 300),
    "POST /channels/{channel}/messages": _IN_A_CHANNEL,
    EDITS: _IN_A_CHANNEL,
    "DELETE /channels/{channel}/messages/{message}": _IN_A_CHANNEL,
    "POST /webhooks/{application}/{token}": _FOR_A_TOKEN,
    "PATCH /webhooks/{application}/{token}/messages/{message}": _FOR_A_TOKEN,
}


@dataclass
class _Bucket:
    remaining: int
    resets_at: float


class Limits:
    """A route's window begins with its first request. The global one slides, which is stricter."""

    def __init__(self):
        self.routes = dict(ROUTES)
        self.refused = Counter()
        """How many answers of 429 there were, by route."""
        self._buckets = {}
        self._recent = deque()

    def speed_up(self, factor):
        """Shorten every route's window. The global limit stays as it is."""
        for route, limit in self.routes.items():
            self.routes[route] = limit._replace(seconds=limit.seconds / factor)

    def start_afresh(self):
        """Forget what a killed bot had just sent, which the next one has no way to know."""
        self._buckets.clear()
        self._recent.clear()

    def admit(self, request):
        """Count a request and return its response's headers, or raise a 429."""
        now, parameters = time.monotonic(), request.match_info
        if "interaction" in parameters:
            return {}
        if "token" not in parameters:
            self._admit_globally(now)
        route = f"{request.method} {parameters.route.resource.canonical.removeprefix('/api/v10')}"
        limit = self.routes.get(route, _ANY_OTHER_ROUTE)
        key = route, parameters.get(limit.scope)
        if key not in self._buckets or self._buckets[key].resets_at <= now:
            self._buckets[key] = _Bucket(limit.requests, now + limit.seconds)
        bucket = self._buckets[key]
        wait, is_empty = bucket.resets_at - now, not bucket.remaining
        bucket.remaining -= not is_empty
        headers = {
            "X-RateLimit-Bucket": f"{abs(hash(route)):x}",
            "X-RateLimit-Limit": str(limit.requests),
            "X-RateLimit-Remaining": str(bucket.remaining),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait + 0.0005:.3f}",
        }
        if is_empty:
            self.refused[route] += 1
            raise Rejected(429, retry_after=wait, headers=headers | {"X-RateLimit-Scope": "user"})
        return headers

    def _admit_globally(self, now):
        while self._recent and self._recent[0] <= now - GLOBAL.seconds:
            self._recent.popleft()
        if len(self._recent) >= GLOBAL.requests:
            self.refused["global"] += 1
            wait = self._recent[0] + GLOBAL.seconds - now
            headers = {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
            raise Rejected(429, retry_after=wait, is_global=True, headers=headers)
        self._recent.append(now)
