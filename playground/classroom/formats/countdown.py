"""A time limit that is kept in an activity's progress."""

import time
from typing import NamedTuple, Self

from playground.classroom.state import ActivityState

_STORE_SECONDS = 2
_STOPPED_AFTER_SECONDS = 5


class Countdown(NamedTuple):
    """It stands still during a pause, and while the server is off or asleep.

    `left` is as of `since`, which is None while it stands. Without `left`, it never runs out.
    """

    left: float | None
    since: float | None = None

    @classmethod
    def of(cls, activity: ActivityState) -> Self:
        return cls(activity.progress["left"], activity.progress["since"])

    def is_due(self, paused: bool) -> bool:
        """Whether `ticked` is worth storing."""
        if not self.left:
            return False
        if paused or self.since is None:
            return paused != (self.since is None)
        return not 0 <= time.time() - self.since < min(_STORE_SECONDS, self.left)

    def ticked(self, paused: bool) -> Self:
        if not self.left:
            return self
        now = time.time()
        passed = 0 if self.since is None else now - self.since
        charged = passed if 0 <= passed < _STOPPED_AFTER_SECONDS else 0
        return type(self)(max(0, self.left - charged), None if paused else now)
