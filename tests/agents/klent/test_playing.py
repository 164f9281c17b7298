import dataclasses
import subprocess
import sys

import numpy as np
import pytest

from agents.core import Budget, make_agent
from agents.core.arena import duel
from agents.core.weights import WeightFile, load_weights, save_weights
from agents.klent.architecture import Design, random_parameters
from agents.klent.evaluation import score_against
from agents.klent.gumbel_search import Search
from agents.klent.network import KIND, load_network, shipped_network
from agents.klent.policy import ILLEGAL
from agents.klent.recipe import GRID_GAMES
from agents.klent.simulator import get_simulator
from games.core import InputError, Seed, get_game
from tests.support.server import ROOT

CHESS = get_game("gardner-chess")
MATE_IN_ONE = CHESS.arrange(["....k", ".....", "....K", ".....", "R...."])


def knows_nothing(observation):
    return np.where(observation.legal, 0, ILLEGAL).astype("f"), np.zeros(
        observation.legal.shape, "f"
    )


def search(game, state, simulations, count=1, temperature=0):
    simulator = get_simulator(game, {})
    states = simulator.load(state, [()] * count)
    found = Search(simulator, knows_nothing, states, simulations)
    return found.run(temperature, np.random.default_rng(0))


def untrained(path, game, settings, trunk="dense"):
    design, layout = Design(trunk, 1, 8), get_simulator(game, settings).layout
    arrays = random_parameters(design, layout, np.random.default_rng(0))
    save_weights(
        WeightFile(KIND, arrays, {"game": game, "settings": settings, "design": design}), path
    )
    return path


@pytest.mark.parametrize("game", GRID_GAMES)
def test_shipped_networks_beat_random_play(game):
    assert score_against(shipped_network(game), "random", 20).mean >= 0.95


def test_one_network_plays_every_size_and_values_every_move():
    rules, agent = get_game("go"), make_agent("go", "klent")
    for size in (5, 7, 9):
        decision = agent.decide(rules.start({"size": size}), Budget())
        policy = [each.details["policy"] for each in decision.candidates]
        assert len(policy) == size * size + 1
        assert policy == sorted(policy, reverse=True)
        assert sum(policy) == pytest.approx(1, abs=0.04)
        assert decision.action == decision.candidates[0].action


def test_a_low_level_errs_but_mostly_with_moves_that_its_policy_likes():
    start, agent = get_game("go").start({}), make_agent("go", "casual")
    ranked = [each.action for each in agent.decide(start, Budget()).candidates]
    ranks = [ranked.index(agent.decide(start, Budget()).action) for _ in range(30)]
    assert len(set(ranks)) > 5
    assert np.median(ranks) < len(ranked) / 4


def test_halving_spends_exactly_its_simulations():
    found = search("go", get_game("go").start({}), 32, count=3, temperature=1)
    assert found.choice.calls == 96
    for visits in found.visits:
        assert sorted(visits[visits > 0]) == [1] * 8 + [2] * 4 + [3] * 2 + [5] * 2
    assert len(set(found.choice.chosen)) > 1


@pytest.mark.parametrize("turn", [0, 1])
def test_search_alone_finds_a_mate_in_two_for_either_side(turn):
    rows = ["...k.", ".....", "....K", ".....", "..R.."]
    state = CHESS.arrange([row.swapcase() for row in rows[::-1]] if turn else rows, turn)
    found = search("gardner-chess", state, 1500)
    after = CHESS.apply(state, CHESS.legal_actions(state)[found.choice.chosen[0]])
    for reply in (CHESS.apply(after, each) for each in CHESS.legal_actions(after)):
        endings = [CHESS.apply(reply, each).ending for each in CHESS.legal_actions(reply)]
        assert (turn, "checkmate") in endings
    assert found.values[0, found.choice.chosen[0]] > 0.5


@pytest.mark.parametrize("name", ["uct", "expert"])
def test_searching_agents_mate_in_one(name):
    assert make_agent("gardner-chess", name).decide(MATE_IN_ONE, Budget()).action == "a1-a5"


def test_a_spent_budget_still_gives_a_move():
    decision = make_agent("hex", "expert").decide(get_game("hex").start({}), Budget(seconds=0))
    assert decision.positions == sum(each.details["visits"] for each in decision.candidates) == 1


def test_uct_beats_random_play_and_levels_rise():
    rules, seed = get_game("hex"), Seed.from_text("0")
    for stronger, weaker in (("uct", "random"), ("intermediate", "beginner")):
        agents = make_agent("hex", stronger), make_agent("hex", weaker)
        assert sum(each.winner == 0 for each in duel(rules, {"size": 5}, agents, seed, 20)) >= 16


@pytest.mark.parametrize(("game", "settings"), [("checkers", {}), ("backgammon", {"length": 1})])
def test_a_network_plays_games_whose_moves_have_steps(game, settings, tmp_path):
    agent = make_agent(game, "klent", weights=untrained(tmp_path / "w.npz", game, {}))
    agents = agent, make_agent(game, "random")
    assert len(list(duel(get_game(game), settings, agents, Seed.from_text("0"), 2))) == 2


def test_weights_for_another_game_or_size_are_refused(tmp_path):
    path = untrained(tmp_path / "w.npz", "hex", {"size": 5})
    with pytest.raises(InputError, match="plays hex, not go"):
        make_agent("go", "klent", weights=path)
    with pytest.raises(InputError, match="only on 5×5"):
        make_agent("hex", "klent", weights=path).decide(get_game("hex").start({}), Budget())


@pytest.mark.parametrize(
    ("recipe", "arrays", "cause"),
    [
        ({"game": "chess"}, {}, "unknown game"),
        ({"game": "pacman"}, {}, "real time"),
        ({"settings": {"size": 19}}, {}, "size"),
        ({"design": {"trunk": "dense", "depth": 10**6, "width": 8}}, {}, "depth"),
        ({"settings": {"size": 7}}, {}, "do not fit"),
        ({}, {"stem.bias": np.full(8, np.nan)}, "stem.bias"),
        ({}, {"stem.bias": np.array(["a"] * 8)}, "stem.bias"),
    ],
)
def test_unsound_files_are_refused(recipe, arrays, cause, tmp_path):
    path = untrained(tmp_path / "w.npz", "hex", {"size": 5})
    sound = load_weights(path)
    changes = {"recipe": sound.recipe | recipe, "arrays": sound.arrays | arrays}
    save_weights(dataclasses.replace(sound, **changes), path)
    with pytest.raises(InputError, match=cause):
        load_network(path)


def test_one_line_in_the_list_of_games_gives_a_grid_game_its_agents_presets_and_lab_boards():
    program = """
from games.core.registry import GAMES
GAMES["reversi"] = GAMES["othello"]._replace(title="Reversi")
from agents.core import Budget, agent_names, make_agent
from agents.klent.recipe import PRESETS
from agents.lab import get_subject
from games.core import get_game
assert agent_names("reversi") == agent_names("othello")
assert {"reversi", "paper-reversi"} <= set(PRESETS)
assert get_subject("klent").parameters[0].options["reversi-6"] == "Reversi 6×6"
print(make_agent("reversi", "uct").decide(get_game("reversi").start({}), Budget()).action)
"""
    action = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert action.strip() in {"d3", "c4", "f5", "e6"}
