"""The gauntlet, on which the strength figures rest."""

import json

import pytest

from agents.core import Budget, make_agent
from benchmarks import gauntlet
from benchmarks.gauntlet_peers import Disagreement, OwnAgent, agree
from games.core import get_game


def run(path, pairs, *more):
    options = f"checkers --agent random --strength 2 --pairs {pairs} --results".split()
    gauntlet.main([*options, str(path), *more])
    return [json.loads(line)["games"] for line in path.read_text().splitlines()]


def test_runs_add_up_with_new_openings_and_changed_sides(tmp_path, capsys):
    path = tmp_path / "results.jsonl"
    run(path, 1)
    first, second = ([game["actions"].split() for game in pair] for pair in run(path, 1))
    assert first[0][:4] == first[1][:4] != second[0][:4] == second[1][:4]
    assert {len(actions) % 2 for actions in first} == {0, 1}
    assert "+0 =0 -4, 0.0% (0% to 66%)" in capsys.readouterr().out
    run(path, 0, "--label", "other")
    assert "no games" in capsys.readouterr().out


class Contrary(OwnAgent):
    def points(self, view):
        return view["ending"]["winner"]


class WithoutSwap(OwnAgent):
    def check(self, view, actions):
        agree("the moves", set(actions), set(actions) - {"swap"})


def play_against(kind):
    agent, peer = make_agent("hex", "random"), kind("hex", "random", Budget(), 1)
    return gauntlet.play(get_game("hex"), {"size": 5}, ["a1"], 0, agent, Budget(), peer)


def test_a_peer_with_other_rules_or_another_result_is_noticed():
    with pytest.raises(Disagreement, match="after a1, the moves"):
        play_against(WithoutSwap)
    assert "confirms 0 results and disputes 2" in gauntlet.summary([[play_against(Contrary)] * 2])
