"""The game that the host has enlarged on the wall, with the agent's opinion of it."""

import asyncio
import logging
from typing import Any

from games.core import Json
from playground.live.classroom_game import ClassroomGame
from playground.live.control import ControlledSession
from playground.realtime.thinking import Priority, pool

_log = logging.getLogger(__name__)

_SHOWN_OPTIONS = 5


class Spotlight:
    def __init__(self, match: int, *, advises: bool) -> None:
        self.match, self.advises = match, advises
        self._opinion: Json | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._asked_at = -1

    def frame(self, teaching: ClassroomGame, game: ControlledSession[Any] | None) -> Json:
        """The opinion is about step `seq`, which may be a moment old."""
        if game and self.advises and (self._thinking is None or self._thinking.done()):
            summary = game.summary()
            if summary.seq != self._asked_at:
                self._asked_at = summary.seq
                self._thinking = asyncio.create_task(
                    self._think(teaching, summary.seq, summary.state)
                )
        return {"bout": self.match, "advises": self.advises, "opinion": self._opinion}

    async def _think(self, teaching: ClassroomGame, seq: int, state: object) -> None:
        try:
            options = await pool.run(Priority.WATCHED, lambda: teaching.advise(state))
        except Exception:
            _log.exception("The agent has no opinion of match %d", self.match)
        else:
            if options or self._opinion is None:
                self._opinion = {"seq": seq, "options": options[:_SHOWN_OPTIONS]}
