"""A room on a server whose agents are still compiling."""

import asyncio

from games.twenty48 import TWENTY48
from playground.classroom.session.games import LoadedGames
from playground.live.creation import create_game
from playground.live.state import Player
from playground.realtime.warmup import WarmUp
from tests.support.client import PATIENCE_SECONDS


def test_a_room_follows_2048_before_its_agents_are_ready(transactional_db, monkeypatch):
    monkeypatch.setattr(WarmUp, "wait", lambda *_: asyncio.Event().wait())
    game = create_game("2048", TWENTY48.settings({}), "ada", [Player("ada")])

    async def follow():
        games = LoadedGames()
        games.keep({game.id: "2048"})
        for _ in range(100 * int(PATIENCE_SECONDS)):
            if games.by_id:
                break
            await asyncio.sleep(0.01)
        summaries = games.summaries()
        games.keep({})
        return summaries

    assert asyncio.run(follow())[game.id].actor == 0
