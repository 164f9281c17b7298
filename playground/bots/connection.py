"""The server's end of a bot's socket: sends a turn, and waits for its answer."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import Annotated, Literal

import msgspec

from games.core import Json
from games.core.phrases import Phrase
from playground.bots.limits import MAX_ERROR_CHARACTERS, PROTOCOL_VERSION
from playground.bots.timing import Stopwatch
from playground.common.errors import Refusal
from playground.realtime.sockets import Count, Message

MAX_ANSWER_CHARACTERS = 1900
"""With its candidates. So many fit into a message even if each must be escaped."""


class Answer(Message):
    """`seconds` is how long the bot thought, by its own clock."""

    turn: Count
    action: Annotated[str, msgspec.Meta(max_length=MAX_ANSWER_CHARACTERS)] = ""
    seconds: Annotated[float, msgspec.Meta(ge=0)] = 0.0
    failure: Literal["timeout", "crash"] | None = None
    error: Annotated[str, msgspec.Meta(max_length=MAX_ERROR_CHARACTERS)] = ""


def check_version(asked: str | None) -> None:
    if asked != str(PROTOCOL_VERSION):
        sentence = Phrase(
            "This server speaks version %d of the bot protocol. Download its relay again.",
            PROTOCOL_VERSION,
        )
        raise Refusal("version", sentence)


class BotConnection:
    def __init__(
        self,
        tell: Callable[[Json], Awaitable[None]],
        *,
        wants_views: bool,
        wants_states: bool = False,
    ) -> None:
        self.tell, self.wants_views, self.wants_states = tell, wants_views, wants_states
        self._turn = 0
        self._awaited: asyncio.Future[Answer] | None = None

    async def ask(self, question: Json, watch: Stopwatch, seconds: float) -> Answer:
        """Silence until `watch` shows `seconds` counts as an answer that reports a timeout."""
        # A number that cannot be guessed: a bot must read each turn, so none can pile up unsent.
        turn = self._turn = secrets.randbits(31)
        awaited: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._awaited = awaited
        await self.tell({"type": "turn", "turn": turn, **question})
        if not await watch.wait(awaited, seconds):
            self.accept(Answer(turn, "", seconds, "timeout"))
        return awaited.result()

    def accept(self, answer: Answer) -> bool:
        """Gives whether this is the answer that is awaited."""
        if answer.turn != self._turn or not self._awaited or self._awaited.done():
            return False
        self._awaited.set_result(answer)
        return True
