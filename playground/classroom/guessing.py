"""Slows the guessing of codes, without locking out a class that shares one address."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from django.http import HttpRequest

from playground.common.errors import Refusal
from playground.common.rates import SharedRateLimit
from playground.visitors.identity import visitor_id

Found = TypeVar("Found")

_DELAY_SECONDS = 2.0

_misses_of_visitor = SharedRateLimit("misses:visitor", per_second=0.2, burst=10)
_misses_of_address = SharedRateLimit("misses:address", per_second=1, burst=100)
_delayed = threading.BoundedSemaphore(40)


def try_code(request: HttpRequest, look_up: Callable[[], Found | None]) -> Found | None:
    """Only misses count. Past an address's limit right codes still work, but every try waits.

    Raises Refusal.
    """
    visitor, address = visitor_id(request), request.META.get("REMOTE_ADDR", "")
    if not _misses_of_visitor.has_room(visitor):
        raise Refusal("rate", "Too many wrong codes. Wait a few seconds, or scan the QR code.")
    if not _misses_of_address.has_room(address):
        if not _delayed.acquire(blocking=False):
            raise Refusal("rate", "Too many codes are being tried. Scan the QR code instead.")
        try:
            time.sleep(_DELAY_SECONDS)
        finally:
            _delayed.release()
    if (found := look_up()) is None:
        _misses_of_visitor.allow(visitor)
        _misses_of_address.allow(address)
    return found
