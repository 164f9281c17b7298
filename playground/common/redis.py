"""The Redis client. Its calls block, so never use it on the event loop."""

import functools
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis


@functools.cache
def shared_redis() -> "Redis":
    """Only with REDIS_URL. Calls raise RedisError within a second or two if it is down."""
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    # One retry replaces a connection that a restart has closed.
    return Redis.from_url(
        settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, retry=Retry(NoBackoff(), 1)
    )
