"""A room's current games, which stay loaded whether or not their players are connected."""

import asyncio
import contextlib
import logging
from collections import deque
from collections.abc import Mapping
from typing import Any

from games.core import CHANCE, Entry, Json, get_game
from games.core.replay import replay
from playground.common.errors import Refusal
from playground.live import loading
from playground.live.classroom_game import ClassroomGame, Option
from playground.live.control import ControlledSession, GameSummary
from playground.live.descriptor import TurnDescriptor, get_descriptor
from playground.live.models import Game
from playground.live.store import read_game
from playground.realtime.database import in_database_thread
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 2
_SHOWN_OPTIONS = 5
_STEPS_BACK = 8


def is_interrupted(game: GameSummary) -> bool:
    """Whether its clocks stand until somebody resumes them."""
    return bool(game.clock and game.paused in ("restart", "storage") and not game.outcome)


class LoadedGames:
    def __init__(self) -> None:
        self.by_id: dict[str, ControlledSession[Any]] = {}
        self.unavailable: set[str] = set()
        """The games that cannot be loaded while their file is missing or changed."""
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
            if isinstance(error, Refusal) and error.code == "unavailable":
                self.unavailable.add(game_id)
                await asyncio.Event().wait()  # Only another start can bring the file back.
            _log.error("Could not load game %s: %r", game_id, error)
            await asyncio.sleep(_RETRY_SECONDS)


class Spotlight:
    """The match that the host has enlarged on the wall, with the agent's opinion of it."""

    def __init__(self, match: int, *, advises: bool) -> None:
        self.match, self.advises = match, advises
        self._opinion: Json | None = None
        self._thinking: asyncio.Task[None] | None = None
        self._asked: tuple[int, bool] | None = None

    def frame(
        self, descriptor: ClassroomGame, game_id: str | None, game: GameSummary | None, held: bool
    ) -> Json:
        """The opinion is about step `seq`, which may be a moment old.

        Of a game that stands with nothing to decide, it is about the latest decision, and has the
        `view` of that.
        """
        is_idle = self._thinking is None or self._thinking.done()
        if game and game_id and self.advises and is_idle:
            stands = bool(held or game.paused or game.outcome)
            if self._asked != (game.seq, stands):
                self._asked = game.seq, stands
                self._thinking = asyncio.create_task(self._think(descriptor, game_id, game, stands))
        return {"bout": self.match, "advises": self.advises, "opinion": self._opinion}

    async def _think(
        self, descriptor: ClassroomGame, game_id: str, game: GameSummary, stands: bool
    ) -> None:
        async def advise(state: object) -> list[Option]:
            options = await pool.run(Priority.WATCHED, lambda: descriptor.advise(state))
            return options[:_SHOWN_OPTIONS]

        await warm_up(descriptor.name).wait()
        try:
            opinion: Json = {"seq": game.seq, "options": await advise(game.state)}
            if stands and not opinion["options"] and isinstance(descriptor, TurnDescriptor):
                stored, log = await in_database_thread(read_game, game_id)
                found = await asyncio.to_thread(_latest_choice, descriptor, stored, log[: game.seq])
                if found:
                    state, view = found[0], descriptor.tile(found[1])
                    opinion |= {"options": await advise(state), "view": view}
        except Exception:
            _log.exception("The agent has no opinion of match %d", self.match)
        else:
            if opinion["options"] or self._opinion is None or "view" in self._opinion:
                self._opinion = opinion


def _latest_choice(
    descriptor: TurnDescriptor, game: Game, log: list[Entry]
) -> tuple[Any, Json] | None:
    """The last recent state before the log's end in which a player had a choice, and its view."""
    rules = get_game(game.kind, game.rules_version)
    start = rules.start(game.settings)
    states = deque([start], maxlen=_STEPS_BACK)
    states.extend(replay(rules, start, log[:-1]))
    for state in reversed(states) if log else ():
        if rules.actor(state) != CHANCE and len(rules.legal_actions(state)) > 1:
            return state, descriptor.view(rules, state)
    return None
