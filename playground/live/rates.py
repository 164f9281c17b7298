"""Token buckets."""

import threading
import time
from collections import OrderedDict

_MAX_KEYS = 10_000


class RateLimit:
    """Lets each key make `burst` calls at once, and `per_second` in the long run."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def allow(self, key: str = "") -> bool:
        return self._take(key, 1)

    def has_room(self, key: str = "") -> bool:
        """Whether a call would be allowed. This does not count as one."""
        return self._take(key, 0)

    def _take(self, key: str, cost: int) -> bool:
        with self._lock:
            now = time.monotonic()
            tokens, then = self._buckets.pop(key, (self._burst, now))
            tokens = min(self._burst, tokens + (now - then) * self._per_second)
            allowed = tokens >= 1
            self._buckets[key] = (tokens - cost * allowed, now)
            if len(self._buckets) > _MAX_KEYS:
                self._buckets.popitem(last=False)
            return allowed
