"""Takes a connected bot through its programme, one game after another."""

import asyncio
import functools
import time
from typing import Any

from games.core import Json
from playground.bots import limits
from playground.bots.fixtures import BotSchedule, Fixture
from playground.bots.referee import Referee
from playground.bots.tally import result_for
from playground.bots.wire import Wire
from playground.live import loading
from playground.live.classroom_game import get_classroom_game
from playground.live.control import ControlledSession
from playground.live.models import game_url

_LOOK_SECONDS = 0.2
_KEEP_SECONDS = 5


async def play_programme(programme: BotSchedule, wire: Wire) -> None:
    """Raises Refusal."""
    greeting = {"type": "welcome", "version": limits.PROTOCOL_VERSION, "game": programme.game}
    await wire.tell(greeting | programme.welcome())
    while fixture := await programme.next_fixture():
        async with loading.loaded(
            programme.game, fixture.game_id, warm=programme.waits_for_agents, lingers=False
        ) as game:
            await _play_game(programme, fixture, game, wire)
    await wire.tell({"type": "done"})


async def _play_game(
    programme: BotSchedule, fixture: Fixture, game: ControlledSession[Any], wire: Wire
) -> None:
    await asyncio.shield(game.begin())
    about = {"id": fixture.game_id, "label": fixture.label, "url": game_url(fixture.game_id)}
    terms: Json = {"seat": fixture.seat, "settings": fixture.settings, "bank": fixture.bank}
    if wire.wants_views:
        terms["scenery"] = get_classroom_game(programme.game).scenery_url(fixture.game_id)
    await wire.tell({"type": "start", **about, **terms})
    keep = functools.partial(programme.keep, fixture, None)
    play = asyncio.create_task(Referee(programme.game, game, fixture, wire, keep).run())
    try:
        await _supervise(programme, fixture, game, play)
    except asyncio.CancelledError:
        # Until the bot is back. The room may end the game before that.
        if not (fixture.tally.stopped or game.summary().outcome):
            fixture.tally.stopped = "absent"
        raise
    finally:
        result = await asyncio.shield(_wind_up(programme, fixture, game, play))
    picture = {"view": game.view()} if wire.wants_views else {}
    await wire.tell({"type": "end", **about, "result": result, **picture})


async def _supervise(
    programme: BotSchedule, fixture: Fixture, game: ControlledSession[Any], play: asyncio.Task[None]
) -> None:
    """A room may end a game, or call the bot to another, while the bot is thinking."""
    kept_at = time.monotonic()
    while not (play.done() or game.summary().outcome) and programme.is_current(fixture):
        await asyncio.wait([play], timeout=_LOOK_SECONDS)
        if time.monotonic() - kept_at > _KEEP_SECONDS:
            kept_at = time.monotonic()
            await programme.keep(fixture, None)
    if play.done():
        play.result()


async def _wind_up(
    programme: BotSchedule, fixture: Fixture, game: ControlledSession[Any], play: asyncio.Task[None]
) -> Json | None:
    play.cancel()
    await asyncio.wait([play])
    result = None
    if outcome := game.summary().outcome:
        result = result_for(fixture.seat, outcome.scores, outcome.winner, fixture.tally)
    await programme.keep(fixture, result)
    return result
