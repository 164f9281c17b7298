"""Each server's thread that saves the notes of use, and cleans up."""

import contextlib
import itertools
import logging
import threading
import time
from collections.abc import Iterator

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from django.utils import timezone

from playground.common.databases import SCHEMA_LOCK
from playground.ops.retention import Deleted, clean_up
from playground.ops.usage import save_notes

_ROUND_SECONDS = 20
_ROUNDS_AN_HOUR = 3600 // _ROUND_SECONDS
# A laptop may never serve for a whole hour, and a lesson's first minutes are its busiest.
_FIRST_CLEAN_UP = 600 // _ROUND_SECONDS
_CLEANING_LOCK = SCHEMA_LOCK + 1

_log = logging.getLogger(__name__)


def clean_up_in_background() -> None:
    threading.Thread(target=_keep_up, name="upkeep", daemon=True).start()


def clean_up_alone() -> Deleted | None:
    """None if another process is at it."""
    with _turn() as is_ours:
        return clean_up(timezone.now()) if is_ours else None


def _keep_up() -> None:
    for number in itertools.count(1):
        time.sleep(_ROUND_SECONDS)
        try:
            save_notes(timezone.now())
            is_due = number % _ROUNDS_AN_HOUR == _FIRST_CLEAN_UP
            if is_due and (deleted := clean_up_alone()) and any(deleted):
                _log.info("Deleted %d rooms, %d visitors and %d idle games", *deleted)
        except (DatabaseError, InterfaceError) as error:
            _log.warning("Cannot note use or clean up: %s", error)
        except Exception:
            _log.exception("The clean-up has failed")
        finally:
            connection.close()


@contextlib.contextmanager
def _turn() -> Iterator[bool]:
    if not settings.DATABASE_URL:
        yield True
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [_CLEANING_LOCK])
        [is_ours] = cursor.fetchone()
        try:
            yield is_ours
        finally:
            if is_ours:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [_CLEANING_LOCK])
