"""Files as a release wrote them. They are never rewritten: a new version adds its own."""

import functools
import json
from pathlib import Path

import pytest

from agents.core import Budget, make_agent
from games.core import get_game
from games.core.record import read_record, verify

KLENT = json.loads(Path(__file__).with_name("klent-1.json").read_text())


@pytest.mark.parametrize("game", ["backgammon", "2048", "pacman-arcade", "pacman-competition"])
def test_an_exported_game_still_verifies(game):
    record = read_record(Path(__file__).with_name(f"{game}-record-1.json").read_bytes())
    assert verify(record).outcome == record.outcome


@pytest.mark.parametrize("game", KLENT)
def test_a_klent_network_still_sees_and_values_a_position_alike(game):
    rules, then = get_game(game), KLENT[game]
    state = functools.reduce(rules.apply, then["moves"].split(), rules.start(then["settings"]))
    agent = make_agent(game, "klent", weights=Path(__file__).with_name(f"{game}-klent-1.npz"))
    values = {each.action: each.value for each in agent.decide(state, Budget()).candidates}
    assert {action: values[action] for action in then["q"]} == pytest.approx(then["q"], abs=0.002)
