"""Encodes a frame once and sends it straight to its viewers."""

from collections import deque
from collections.abc import Awaitable, Callable, Collection

import msgspec

from games.core import Json
from playground.live.errors import Refusal

FRAME_SECONDS = 1 / 30
MAX_VIEWERS = 500
MAX_UNCONFIRMED_FRAMES = 64


def encode(message: Json) -> str:
    return msgspec.json.encode(message).decode()


class Viewer:
    """One socket's outgoing side.

    Daphne buffers without limit for a reader that has stalled. So pages confirm frames, and
    one that falls behind gets only the latest when it catches up.
    """

    def __init__(self, visitor: str | None, send: Callable[[str], Awaitable[None]]) -> None:
        self.visitor = visitor
        self._send = send
        self._unconfirmed: deque[int] = deque()
        self._held: tuple[int, str] | None = None

    async def tell(self, message: Json) -> None:
        await self._send(encode(message))

    async def show(self, number: int, frame: str) -> None:
        if len(self._unconfirmed) >= MAX_UNCONFIRMED_FRAMES:
            self._held = (number, frame)
            return
        self._held = None
        self._unconfirmed.append(number)
        await self._send(frame)

    async def confirm(self, number: int) -> None:
        while self._unconfirmed and self._unconfirmed[0] <= number:
            self._unconfirmed.popleft()
        if self._held:
            await self.show(*self._held)


class Hub:
    """The viewers of one game or show, oldest first."""

    def __init__(self) -> None:
        self.viewers: list[Viewer] = []
        self._frames = 0

    def admit(self, viewer: Viewer) -> None:
        if len(self.viewers) >= MAX_VIEWERS:
            raise Refusal("busy")
        self.viewers.append(viewer)

    async def publish(self, frame: Json, only: Viewer | None = None) -> None:
        self._frames += 1
        number = self._frames
        text = encode({"type": "frame", "frame": number, **frame})
        for viewer in [only] if only else tuple(self.viewers):
            await viewer.show(number, text)

    async def dismiss(self, reason: Refusal, keep: Collection[str | None] = ()) -> None:
        """Send no more to any viewer but these visitors', and tell them why."""
        for viewer in [each for each in self.viewers if each.visitor not in keep]:
            self.viewers.remove(viewer)
            await viewer.tell({"type": "error", "code": reason.code, "message": str(reason)})

    def newest(self, visitor: str | None) -> Viewer | None:
        return next((each for each in reversed(self.viewers) if each.visitor == visitor), None)
