"""A room's current games, which stay loaded whether or not their players are connected."""

import asyncio
import contextlib
import logging
from collections.abc import Mapping
from typing import Any

from games.core import Json
from playground.common.errors import Refusal
from playground.live import loading
from playground.live.classroom_game import ClassroomGame
from playground.live.control import ControlledSession, GameSummary
from playground.live.descriptor import get_descriptor
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 2
_SHOWN_OPTIONS = 5


def is_interrupted(game: GameSummary) -> bool:
    """Whether its clocks stand until somebody resumes them."""
    return bool(game.clock and game.paused in ("restart", "storage") and not game.outcome)


class LoadedGames:
    def __init__(self) -> None:
        self.by_id: dict[str, ControlledSession[Any]] = {}
        self._holders: dict[str, asyncio.Task[None]] = {}

    def keep(self, kinds: Mapping[str, str]) -> None:
        """Loads these games, given as id and kind, and lets go of all others."""
        for game_id in self._holders.keys() - kinds.keys():
            self._holders.pop(game_id).cancel()
            self.by_id.pop(game_id, None)
        for game_id, kind in kinds.items():
            if game_id not in self._holders or self._holders[game_id].done():
                self._holders[game_id] = asyncio.create_task(self._hold(kind, game_id))

    def summaries(self) -> dict[str | None, GameSummary]:
        return {game_id: game.summary() for game_id, game in self.by_id.items()}

    async def _hold(self, kind: str, game_id: str) -> None:
        try:
            warm = get_descriptor(kind).rules_need_kernels
            async with loading.loaded(kind, game_id, warm=warm) as game:
                with contextlib.suppress(Refusal):  # The game has paused and said why.
                    await asyncio.shield(game.begin())
                self.by_id[game_id] = game
                await asyncio.Event().wait()
        except Exception as error:
            _log.error("Could not load game %s: %r", game_id, error)
            await asyncio.sleep(_RETRY_SECONDS)


class Spotlight:
    """The match that the host has enlarged on the wall, with the agent's opinion of it."""

    def __init__(self, match: int, *, advises: bool) -> None:
        self.match, self.advises = match, advises
        self._opinion: Json | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._asked_at = -1

    def frame(self, descriptor: ClassroomGame, game: GameSummary | None) -> Json:
        """The opinion is about step `seq`, which may be a moment old."""
        is_idle = self._thinking is None or self._thinking.done()
        if game and self.advises and is_idle and game.seq != self._asked_at:
            self._asked_at = game.seq
            self._thinking = asyncio.create_task(self._think(descriptor, game.seq, game.state))
        return {"bout": self.match, "advises": self.advises, "opinion": self._opinion}

    async def _think(self, descriptor: ClassroomGame, seq: int, state: object) -> None:
        await warm_up(descriptor.name).wait()
        try:
            options = await pool.run(Priority.WATCHED, lambda: descriptor.advise(state))
        except Exception:
            _log.exception("The agent has no opinion of match %d", self.match)
        else:
            if options or self._opinion is None:
                self._opinion = {"seq": seq, "options": options[:_SHOWN_OPTIONS]}
