from unittest.mock import AsyncMock

from games.core import Seed
from playground.live.models import Game
from playground.live.state import Player
from playground.play.pacman.session import PacmanSession
from playground.play.pacman.store import PacmanState, Stored
from tests.support.loops import run_async


def test_a_failing_agent_pauses_its_game_and_repeats_no_move(monkeypatch, caplog):
    monkeypatch.setattr("playground.play.pacman.session.commit_soon", AsyncMock())
    row = Game(kind="pacman", rules_version=1, settings={}, seed=Seed.random().hex)
    game = PacmanState(id="id", host="ada", players=(Player(agent="mcts"),), pace=0.04)
    session = PacmanSession(Stored(row, game, []))

    async def ticks(count):
        for _ in range(count):
            await session.tick(0)

    run_async(ticks(35 + 2))  # The first ones show "Ready".
    assert (session.timeline.now, session.game.paused) == (2, "")
    monkeypatch.setattr("agents.pacman.mcts.TreeSearch.decide", lambda *_arguments: 1 / 0)
    run_async(ticks(5))
    assert (session.timeline.now, session.game.paused) == (3, "agent")
    assert "ZeroDivisionError" in caplog.text
