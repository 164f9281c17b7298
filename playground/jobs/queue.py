"""The Huey queues, in Redis or the data folder. A lost or repeated message does no harm."""

import contextlib
import functools
import logging
import math
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings

from playground.common.redis import shared_redis
from playground.jobs.models import Job, Urgency

Result = TypeVar("Result")

_REST_SECONDS = 3
_READ_SECONDS = 0.5  # Less than the Redis client waits for an answer.

_log = logging.getLogger(__name__)
_failed_at = -math.inf


class QueueDown(Exception):
    """Redis is away, or the queue's file cannot be written."""


@functools.cache
def _dispatcher(urgency: Urgency) -> Any:
    from playground.jobs.running import run_job

    return _open(urgency.name.lower()).task(name="run_job")(run_job)


def _open(name: str) -> Any:
    from huey import RedisHuey, SqliteHuey
    from huey.serializer import SignedSerializer

    if not settings.REDIS_URL:
        path = settings.DATA_DIR / "queue.sqlite3"
        # Without syncs, a power cut could leave a file that SQLite no longer opens.
        return SqliteHuey(
            name, filename=str(path), results=False, strict_fifo=True, timeout=20, fsync=True
        )
    huey = RedisHuey(
        name,
        results=False,
        # Huey pickles its messages, and others may be able to write to Redis.
        serializer=SignedSerializer(secret=settings.SECRET_KEY),
        connection_pool=shared_redis().connection_pool,
        read_timeout=_READ_SECONDS,
    )
    huey.storage.queue_key = f"{settings.REDIS_PREFIX}:jobs:{name}"
    return huey


def get_huey(urgency: Urgency) -> Any:
    return _dispatcher(urgency).huey


def enqueue(job: Job) -> None:
    """If the queue is down, the workers find the row by themselves."""
    with contextlib.suppress(QueueDown):
        _ask(lambda: _dispatcher(Urgency(job.urgency))(job.id))


def next_job(urgency: Urgency) -> str | None:
    """Its ID, if a message is waiting. Raises QueueDown."""
    message = _ask(lambda: get_huey(urgency).dequeue())
    return str(message.args[0]) if message else None


def is_empty(urgency: Urgency) -> bool:
    """Raises QueueDown."""
    return not _ask(lambda: get_huey(urgency).pending_count())


def _ask(question: Callable[[], Result]) -> Result:
    """After a failure it rests, so that a request with many jobs waits for one timeout only."""
    global _failed_at
    if time.monotonic() - _failed_at < _REST_SECONDS:
        raise QueueDown
    try:
        return question()
    except Exception as error:  # Each of Huey's storages and serializers has errors of its own.
        _failed_at = time.monotonic()
        _dispatcher.cache_clear()  # SQLite's connection may be stuck in its transaction.
        _log.warning("The job queue does not answer: %s", error)
        raise QueueDown from error
