"""What a worker's threads do. No error ends one, and an idle one holds no connection."""

import contextlib
import logging
import math
import threading
import time
from collections.abc import Iterator

from django.db import connection

from playground.jobs import queue, running, upkeep
from playground.jobs.models import Urgency

_BEAT_SECONDS = 2
_POLL_SECONDS = 0.2
_POLL_ROWS_SECONDS = 1
_FORGET_SECONDS = 3600

_log = logging.getLogger(__name__)


def work(threads: int, stop: threading.Event) -> None:
    """With `threads` for each urgency, until `stop` is set."""
    for urgency in [*Urgency] * threads:
        threading.Thread(target=_take_jobs, args=(urgency, stop), daemon=True).start()
    _keep_up(stop)
    with _surviving():
        running.hand_back()


def take_job(urgency: Urgency) -> float:
    """Runs the next one, if there is any. Gives the seconds to wait before asking again."""
    try:
        job_id, pause = queue.next_job(urgency), _POLL_SECONDS
    except queue.QueueDown:
        job_id = upkeep.waiting(urgency).values_list("id", flat=True).first()
        pause = _POLL_ROWS_SECONDS
    if job_id:
        running.run_job(job_id)
    return 0 if job_id else pause


def _take_jobs(urgency: Urgency, stop: threading.Event) -> None:
    pause = 0.0
    while not stop.wait(pause):
        pause = _POLL_ROWS_SECONDS
        with _surviving():
            pause = take_job(urgency)


def _keep_up(stop: threading.Event) -> None:
    forgot_at = -math.inf
    beaten_at = trusted_from = time.monotonic()
    while not stop.is_set():
        with _surviving():
            running.beat()
            upkeep.send_lost_messages_again()
            # After an outage or a closed lid all jobs look dead, until their workers beat again.
            if time.monotonic() - beaten_at > upkeep.STALE_AFTER.total_seconds() / 2:
                trusted_from = time.monotonic() + upkeep.STALE_AFTER.total_seconds()
            beaten_at = time.monotonic()
            if beaten_at >= trusted_from:
                upkeep.queue_stale_jobs_again()
            if beaten_at - forgot_at > _FORGET_SECONDS:
                forgot_at = beaten_at
                upkeep.forget_old_jobs()
        stop.wait(_BEAT_SECONDS)


@contextlib.contextmanager
def _surviving() -> Iterator[None]:
    try:
        yield
    except running.OUTAGES as error:
        _log.warning("The worker cannot use the database: %s", error)
    except Exception:
        _log.exception("The worker goes on after an error")
    finally:
        with contextlib.suppress(*running.OUTAGES):
            connection.close()
