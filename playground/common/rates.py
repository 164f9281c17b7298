"""Token buckets."""

import hashlib
import threading
import time
from collections import OrderedDict

from django.conf import settings

from playground.common.redis import shared_redis

_MAX_KEYS = 10_000
_REDIS_REST_SECONDS = 5

_TAKE = """
local per_second, burst, cost = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local stored = redis.call('HMGET', KEYS[1], 'tokens', 'at')
local tokens = math.min(burst, (stored[1] or burst) + (now - (stored[2] or now)) * per_second)
local allowed = tokens >= 1 and 1 or 0
redis.call('HSET', KEYS[1], 'tokens', tokens - cost * allowed, 'at', now)
redis.call('EXPIRE', KEYS[1], math.ceil(burst / per_second))
return allowed
"""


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


class SharedRateLimit(RateLimit):
    """Counts over all processes. It waits for Redis, so never call it on the event loop.

    Without Redis, or while that is down, each process counts by itself.
    """

    _redis_failed_at = float("-inf")

    def __init__(self, name: str, per_second: float, burst: int) -> None:
        super().__init__(per_second, burst)
        self._name = name

    def _take(self, key: str, cost: int) -> bool:
        if settings.REDIS_URL and time.monotonic() - self._redis_failed_at > _REDIS_REST_SECONDS:
            from redis import RedisError

            digest = hashlib.sha256(key.encode(errors="replace")).hexdigest()[:24]
            bucket = f"{settings.REDIS_PREFIX}:rate:{self._name}:{digest}"
            try:
                return bool(
                    shared_redis().eval(_TAKE, 1, bucket, self._per_second, self._burst, cost)
                )
            except RedisError:
                SharedRateLimit._redis_failed_at = time.monotonic()
        return super()._take(key, cost)
