from unittest.mock import AsyncMock

import pytest

from games.core import Seed
from playground.live.models import Game
from playground.live.state import Player
from playground.play.pacman import store
from playground.play.pacman.runner import Runner
from playground.play.pacman.session import Table
from tests.support.loops import run_async


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr("playground.play.pacman.session.commit_soon", AsyncMock())
    game = Game(kind="pacman", rules_version=1, settings={}, seed=Seed.random().hex, pace=0.04)
    table = Table(store.Stored(game, Player(agent="mcts"), [], None))
    table.enter("playing")
    return table


def test_a_failing_agent_pauses_its_game_and_repeats_no_move(table, monkeypatch, caplog):
    async def beats(count):
        for _ in range(count):
            await Runner(table).move_agent(table.pilot, 0)

    run_async(beats(3))
    assert (table.timeline.now, table.paused) == (2, "")
    monkeypatch.setattr("agents.pacman.mcts.TreeSearch.decide", lambda *_arguments: 1 / 0)
    run_async(beats(5))
    assert (table.timeline.now, table.paused) == (3, "agent")
    assert "ZeroDivisionError" in caplog.text
