"""Encodes a frame once and sends it straight to its viewers.

A frame may hold phrases and lazy texts, and is then encoded once for each language.
"""

import functools
from collections import deque
from collections.abc import Awaitable, Callable, Collection

import msgspec
from django.utils import translation
from django.utils.functional import Promise

from games.core import InputError, Json
from games.core.phrases import Phrase
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.visitors.shares import Share

FRAME_SECONDS = 1 / 30
MAX_VIEWERS = 1000
MAX_UNCONFIRMED_FRAMES = 64
_ENGLISH = "en"

_Send = Callable[[str], Awaitable[None]]


class CachedText:
    """A phrase or lazy text that many frames hold. It is translated once for each language."""

    def __init__(self, text: object) -> None:
        self._text = text
        self._translations: dict[str, str] = {}

    def in_language(self, language: str) -> str:
        if language not in self._translations:
            self._translations[language] = _translate(language, self._text)
        return self._translations[language]


class _Encoder:
    """Writes JSON in one language, and counts the texts that it has translated."""

    def __init__(self, language: str) -> None:
        self._language, self.texts = language, 0
        self.encode = msgspec.json.Encoder(enc_hook=self._encode_text).encode

    def _encode_text(self, text: object) -> str:
        self.texts += 1
        if isinstance(text, CachedText):
            return text.in_language(self._language)
        if isinstance(text, Phrase | Promise):
            return _translate(self._language, text)
        raise TypeError(f"JSON cannot hold a {type(text).__name__}")


_encoder = functools.cache(_Encoder)


def encode(message: Json, language: str = _ENGLISH) -> str:
    return _encoder(language).encode(message).decode()


def _encode_once(frame: Json, language: str, encoded: dict[str, str]) -> str:
    """`encoded` keeps the frame's JSON by language, or under "" if it is the same in all."""
    if text := encoded.get("") or encoded.get(language):
        return text
    encoder = _encoder(language)
    texts_before, text = encoder.texts, encoder.encode(frame).decode()
    encoded[language if encoder.texts > texts_before else ""] = text
    return text


def _translate(language: str, text: object) -> str:
    if translation.get_language() == language:  # Switching takes longer than translating.
        return translated(text)
    with translation.override(language):
        return translated(text)


def _without_names(frame: Json) -> Json:
    if "players" not in frame:
        return frame
    players = [
        player if player["agent"] else player | {"name": Phrase("Player %d", seat + 1)}
        for seat, player in enumerate(frame["players"])
    ]
    return frame | {"players": players}


class Viewer:
    """One socket's outgoing side.

    Daphne buffers without limit for a reader that has stalled. So pages confirm frames, and
    one that falls behind gets only the latest when it catches up.
    """

    def __init__(
        self,
        visitor: str | None,
        send: _Send,
        language: str = _ENGLISH,
        send_ping: _Send | None = None,
    ) -> None:
        self.visitor, self.language = visitor, language
        self.share = Share("", visitor or "")
        self.is_stranger = False
        """Whether they watch a class's game from outside, and so are not told its names."""
        self._send, self._send_ping = send, send_ping
        self._unconfirmed: deque[int] = deque()
        self._latest_unsent: tuple[int, str] | None = None

    async def tell(self, message: Json) -> None:
        await self._send(encode(message, self.language))

    async def refuse(self, error: InputError, **echo: object) -> None:
        await self.tell({"type": "error", "code": error.code, "message": error.phrase, **echo})

    async def ping(self, token: str) -> None:
        """Learn how far the messages have got, without trusting the page.

        A browser answers a WebSocket ping by itself, before a script sees any later message. So
        whatever arrives ahead of `Socket.pong(token)` was sent without knowing what followed the
        ping. Under `manage.py runserver` no answer comes.
        """
        if self._send_ping:
            await self._send_ping(token)

    async def show(self, number: int, frame: str) -> None:
        if len(self._unconfirmed) >= MAX_UNCONFIRMED_FRAMES:
            self._latest_unsent = (number, frame)
            return
        self._latest_unsent = None
        self._unconfirmed.append(number)
        await self._send(frame)

    async def confirm(self, number: int) -> None:
        while self._unconfirmed and self._unconfirmed[0] <= number:
            self._unconfirmed.popleft()
        if self._latest_unsent:
            await self.show(*self._latest_unsent)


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
        """Number a frame and send it. Like all sending here, this never waits for a viewer."""
        self._frames += 1
        number = self._frames
        frame = {"type": "frame", "frame": number, **frame}
        with_names: dict[str, str] = {}
        without_names: dict[str, str] = {}
        for viewer in (only,) if only else tuple(self.viewers):
            if viewer.is_stranger:
                text = _encode_once(_without_names(frame), viewer.language, without_names)
            else:
                text = _encode_once(frame, viewer.language, with_names)
            await viewer.show(number, text)

    async def dismiss(self, reason: Refusal, keep: Collection[str | None] = ()) -> None:
        """Send no more to any viewer but these visitors', and tell them why."""
        for viewer in [each for each in self.viewers if each.visitor not in keep]:
            self.viewers.remove(viewer)
            await viewer.refuse(reason)

    def newest(self, visitor: str | None) -> Viewer | None:
        """The tab that this visitor has opened last."""
        for viewer in reversed(self.viewers):
            if viewer.visitor == visitor:
                return viewer
        return None
