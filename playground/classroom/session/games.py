"""Keeps a room's current games loaded, whether or not their players are connected."""

import asyncio
import contextlib
import logging
from collections.abc import Mapping
from typing import Any

from playground.classroom.standings import Summaries
from playground.common.errors import Refusal
from playground.live import loading
from playground.live.control import ControlledSession

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 2


class LoadedGames:
    def __init__(self) -> None:
        self.by_id: dict[str, ControlledSession[Any]] = {}
        self._holders: dict[str, asyncio.Task[None]] = {}

    def keep(self, kinds: Mapping[str, str]) -> None:
        """These games, by id, and no others. They appear in `games` once they are loaded."""
        for game_id in self._holders.keys() - kinds.keys():
            self._holders.pop(game_id).cancel()
            self.by_id.pop(game_id, None)
        for game_id, kind in kinds.items():
            if game_id not in self._holders or self._holders[game_id].done():
                self._holders[game_id] = asyncio.create_task(self._hold(kind, game_id))

    def summaries(self) -> Summaries:
        return {game_id: game.summary() for game_id, game in self.by_id.items()}

    def interrupted(self) -> dict[str, ControlledSession[Any]]:
        """The games whose clocks stand until somebody resumes them."""
        return {
            game_id: game
            for game_id, game in self.by_id.items()
            if (summary := game.summary()).clock
            and summary.paused in ("restart", "storage")
            and not summary.outcome
        }

    async def _hold(self, kind: str, game_id: str) -> None:
        try:
            async with loading.loaded(kind, game_id) as game:
                with contextlib.suppress(Refusal):  # The game has paused and said why.
                    await asyncio.shield(game.begin())
                self.by_id[game_id] = game
                await asyncio.Event().wait()
        except Exception as error:
            _log.error("Could not load game %s: %r", game_id, error)
            await asyncio.sleep(_RETRY_SECONDS)
