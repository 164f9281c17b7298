"""The server's event loop: uvloop's, or on Windows asyncio's with room for over 512 sockets."""

import asyncio
import selectors
import sys
import time
from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from playground.server.capacity import has_only_select

_GROUP_SIZE = 512
_POLL_SECONDS = 0.005


def install_reactor() -> None:
    """Call it before importing Daphne's server, which otherwise installs a loop of its own."""
    from twisted.internet import asyncioreactor

    if "twisted.internet.reactor" not in sys.modules:
        asyncioreactor.install(_new_loop())  # type: ignore[no-untyped-call]


def _new_loop() -> asyncio.AbstractEventLoop:
    if has_only_select():
        return asyncio.SelectorEventLoop(GroupedSelector())
    try:
        import uvloop
    except ImportError:  # It is installed only where it has wheels.
        return asyncio.SelectorEventLoop()
    return uvloop.new_event_loop()


class GroupedSelector(selectors.BaseSelector):
    """Calls select() once for each 512 sockets.

    Only one call can block, so with several groups it looks at the others every few milliseconds.
    """

    def __init__(self) -> None:
        self._groups = [selectors.DefaultSelector()]

    def register(self, fileobj: Any, events: int, data: Any = None) -> selectors.SelectorKey:
        if fileobj in self.get_map():
            raise KeyError(f"{fileobj!r} is already registered")
        for group in self._groups:
            if len(group.get_map()) < _GROUP_SIZE:
                break
        else:
            self._groups.append(group := selectors.DefaultSelector())
        return group.register(fileobj, events, data)

    def unregister(self, fileobj: Any) -> selectors.SelectorKey:
        for group in self._groups:
            if fileobj in group.get_map():
                return group.unregister(fileobj)
        raise KeyError(f"{fileobj!r} is not registered")

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        first, *later = self._groups
        if not (later := [group for group in later if group.get_map()]):
            return first.select(timeout)
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        while True:
            ready = [event for group in later for event in group.select(0)]
            left = deadline - time.monotonic()
            ready += first.select(0 if ready else min(left, _POLL_SECONDS))
            if ready or left <= _POLL_SECONDS:
                return ready

    def get_map(self) -> Mapping[Any, selectors.SelectorKey]:
        maps: list[Any] = [group.get_map() for group in self._groups]
        return ChainMap(*maps)

    def close(self) -> None:
        for group in self._groups:
            group.close()
