"""Takes a connected bot through its games, one after another."""

import asyncio
import functools
import time
from abc import ABC, abstractmethod
from typing import Any

from games.core import Json
from games.core.phrases import Phrase
from playground.bots import limits
from playground.bots.connection import BotConnection
from playground.bots.descriptor import BotGame
from playground.bots.referee import Referee, ScheduledGame
from playground.bots.tally import result_for
from playground.live import loading
from playground.live.classroom_game import get_classroom_game
from playground.live.control import ControlledSession
from playground.live.models import game_url

_POLL_SECONDS = 0.2
_RULES_HAVE_FAILED = Phrase(
    "The game’s own code has failed, so it is paused. This is no fault of your bot."
)


class BotSchedule(ABC):
    """Where a bot's games come from. Its methods raise Refusal once it may play no more."""

    game: BotGame
    referee = Referee
    waits_for_agents = True
    """Whether a game starts only once our agents for it are loaded."""

    @abstractmethod
    def welcome(self) -> Json:
        """Additions to the bot's first message."""

    @abstractmethod
    async def next_game(self) -> ScheduledGame | None:
        """Waits for one. None means that no more will come."""

    @abstractmethod
    def is_current(self, scheduled: ScheduledGame) -> bool:
        """Whether to play on. Asked several times a second, so no queries."""

    @abstractmethod
    async def save_tally(self, scheduled: ScheduledGame, result: Json | None) -> None:
        """Store the tally. `result` is given once the game is over."""


async def play_schedule(schedule: BotSchedule, connection: BotConnection) -> None:
    """Raises Refusal."""
    greeting = {"type": "welcome", "version": limits.PROTOCOL_VERSION, "game": schedule.game.name}
    await connection.tell(greeting | schedule.welcome())
    while scheduled := await schedule.next_game():
        async with loading.loaded(
            schedule.game.name, scheduled.game_id, warm=schedule.waits_for_agents, lingers=False
        ) as game:
            await _play_game(schedule, scheduled, game, connection)
    await connection.tell({"type": "done"})


async def _play_game(
    schedule: BotSchedule,
    scheduled: ScheduledGame,
    game: ControlledSession[Any],
    connection: BotConnection,
) -> None:
    await asyncio.shield(game.begin())
    about = {"id": scheduled.game_id, "label": scheduled.label, "url": game_url(scheduled.game_id)}
    terms: Json = {"seat": scheduled.seat, "settings": scheduled.settings, "bank": scheduled.bank}
    if connection.wants_views:
        terms["scenery"] = get_classroom_game(schedule.game.name).scenery_url(scheduled.game_id)
        terms["luck"] = scheduled.luck
    await connection.tell({"type": "start", **about, **terms})
    save_tally = functools.partial(schedule.save_tally, scheduled, None)
    play = asyncio.create_task(
        schedule.referee(schedule.game, game, scheduled, connection, save_tally).run()
    )
    try:
        await _wait_for_end(schedule, scheduled, game, play, connection)
    except asyncio.CancelledError:
        # Until the bot is back. The room may end the game before that.
        if not (scheduled.tally.stopped or game.summary().outcome):
            scheduled.tally.stopped = "absent"
        raise
    finally:
        result = await asyncio.shield(_finish(schedule, scheduled, game, play))
    view = {"view": game.view()} if connection.wants_views else {}
    await connection.tell({"type": "end", **about, "result": result, **view})


async def _wait_for_end(
    schedule: BotSchedule,
    scheduled: ScheduledGame,
    game: ControlledSession[Any],
    play: asyncio.Task[None],
    connection: BotConnection,
) -> None:
    """A room may end a game, or call the bot to another, while the bot is thinking."""
    saved_at, paused = time.monotonic(), ""
    while not (play.done() or game.summary().outcome) and schedule.is_current(scheduled):
        await asyncio.wait([play], timeout=_POLL_SECONDS)
        before, paused = paused, game.summary().paused
        if paused == "rules" != before:
            await connection.tell({"type": "notice", "message": _RULES_HAVE_FAILED})
        if time.monotonic() - saved_at > limits.SAVE_TALLY_SECONDS:
            saved_at = time.monotonic()
            await schedule.save_tally(scheduled, None)
    if play.done():
        play.result()


async def _finish(
    schedule: BotSchedule,
    scheduled: ScheduledGame,
    game: ControlledSession[Any],
    play: asyncio.Task[None],
) -> Json | None:
    play.cancel()
    await asyncio.wait([play])
    result = None
    if outcome := game.summary().outcome:
        result = result_for(scheduled.seat, outcome.scores, outcome.winner, scheduled.tally)
    await schedule.save_tally(scheduled, result)
    return result
