"""Files as a release wrote them. They are never rewritten: a new version adds its own."""

import functools
import json
import shutil
from pathlib import Path

import pytest

from agents.core import Budget, make_agent
from games.core import get_game
from games.core.record import read_record, verify
from games.core.registry import game_names
from games.pacman.maze_files import read_maze
from playground.bots import relay

KLENT = json.loads(Path(__file__).with_name("klent-1.json").read_text())


@pytest.mark.parametrize("game", [*game_names(), "pacman-arcade", "pacman-competition"])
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


def test_a_maze_file_still_gives_the_same_maze():
    layout = read_maze(Path(__file__).with_name("maze-1.txt").read_text())
    assert (len(layout.nodes), len(layout.pills), layout.start) == (1151, 218, 206)
    assert layout.power_pills == (29, 32, 242, 245)


def test_a_relay_still_finds_its_seats(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_DATA_DIR", str(tmp_path))
    shutil.copy(Path(__file__).with_name("relay-seats-1.json"), tmp_path / ".playground-seats.json")
    assert relay._kept_seats() == {"http://127.0.0.1:8000/join/ABC-DEF Zoë": "0123456789abcdef" * 2}
