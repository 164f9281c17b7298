"""Every agent, asked about a game that is over, refuses or answers. It never crashes."""

import contextlib
import functools

import pytest

from agents.core import Budget, make_agent
from agents.core.registry import agent_names
from games.core import InputError, Seed, game_names, get_game, get_tick_game, tick_game_names
from games.core.replay import last_state
from tests.support.records import random_record


@functools.cache
def finished(name):
    if name not in tick_game_names():
        record = random_record(name)
        return last_state(get_game(name), record.settings, record.log, Seed.from_text(record.seed))
    game = get_tick_game(name)
    state = game.start({})
    for tick in range(100_000):
        if game.outcome(state):
            return state
        state = game.step(state, game.inputs[0], tick)
    raise AssertionError("the game did not end")


@pytest.mark.parametrize("game", [*game_names(), *tick_game_names()])
def test_no_agent_crashes_on_a_finished_game(game):
    for name in agent_names(game):
        agent = make_agent(game, name)
        with contextlib.suppress(InputError):
            assert isinstance(agent.decide(finished(game), Budget(simulations=2)).action, str), name
