"""TD-Gammon and McGammon."""

import dataclasses

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from agents.backgammon.kernels.plays import ROLL_CHANCES
from agents.core import Budget, make_agent
from agents.core.arena import duel
from agents.core.weights import load_weights, save_weights
from agents.lab import get_subject
from agents.td_gammon import comparison, network
from agents.td_gammon.comparison import OPENINGS
from agents.td_gammon.kernels import inputs, learning, playouts
from agents.td_gammon.kernels.network import OUTPUTS, evaluate
from agents.td_gammon.td_gammon import PRESETS, Recipe, TdGammonLearner
from agents.td_gammon.versions import MCGAMMONS, TD_GAMMONS
from games.backgammon import BACKGAMMON, Phase, Position, State, legal_plays
from games.backgammon.notation import format_play
from games.core import InputError, Seed
from tests.support.backgammon import on_turn, position, positions, rolls


def opening(dice):
    return State(phase=Phase.MOVE, dice=dice, game_number=1)


def raw_inputs(at):
    rows, values = np.zeros(inputs.MAX_ACTIVE, np.int64), np.zeros(inputs.MAX_ACTIVE, np.float32)
    count = inputs.list_raw(at.board(), 0, 0, rows, values)
    return np.bincount(rows[:count], values[:count], inputs.PLAIN_INPUTS)


def test_the_raw_inputs_are_tesauros():
    start = raw_inputs(Position())
    assert (len(start), start[start != 0].tolist()) == (198, [1] * 27)
    other = raw_inputs(position({1: 6, 25: 3}, {2: 15}))
    assert other[:4].tolist() == [1, 1, 1, 1.5]
    assert other[192:].tolist() == pytest.approx([3 / 2, 0, 6 / 15, 0, 1, 0])


@pytest.mark.parametrize("output", range(OUTPUTS))
def test_gradients_match_finite_differences(output):
    net = network.packed(network.random_layers(40, False, np.random.default_rng(1)))
    outputs, gradient = np.empty((1, OUTPUTS), np.float32), np.zeros_like(net.weights)

    def value():
        evaluate(net, Position().board()[None], outputs)
        return float(outputs[0, output])

    value()
    learning.add_gradient(net, 27, np.eye(OUTPUTS, dtype=np.float32)[output], gradient)
    for index in np.flatnonzero(np.abs(gradient) > 0.002)[::20]:
        weight, values = net.weights.flat[index], []
        for nudge in (0.02, -0.02, 0):
            net.weights.flat[index] = weight + nudge
            values.append(value())
        assert (values[0] - values[1]) / 0.04 == pytest.approx(gradient.flat[index], rel=0.02)


def test_a_vanishing_trace_learns_as_no_trace_does():
    runs = [TdGammonLearner(Recipe(games=1, trace_decay=decay), 1) for decay in (0, 1e-6, 0.7)]
    for run in runs:
        list(run)
    none, vanishing, long = (run.weights().arrays["hidden"] for run in runs)
    np.testing.assert_allclose(vanishing, none, atol=1e-5)
    assert np.abs(long - none).max() > 1e-4


def test_a_short_run_with_traces_learns_to_beat_random_play(tmp_path):
    run = TdGammonLearner(replace(PRESETS["0.0"], games=3000, final_rate_share=1), 1)
    list(run)
    save_weights(run.weights(), tmp_path / "short.npz")
    trained = make_agent("backgammon", "td-gammon-0.0", weights=tmp_path / "short.npz")
    agents = trained, make_agent("backgammon", "random")
    outcomes = duel(BACKGAMMON, {"cube": False}, agents, Seed.from_text("duel"), 30)
    assert sum(outcome.winner == 0 for outcome in outcomes) >= 27


def test_a_resumed_run_ends_as_an_unbroken_one():
    unbroken, resumed = (TdGammonLearner(Recipe(games=200, trace_decay=0.7), 1) for _ in range(2))
    unbroken.train_round()
    resumed.resume(unbroken.checkpoint())
    assert list(unbroken)[-1].games == list(resumed)[-1].games
    np.testing.assert_equal(resumed.weights().arrays, unbroken.weights().arrays)


def test_bad_recipes_and_damaged_weights_are_refused(tmp_path):
    with pytest.raises(InputError, match="hidden_units must be a whole number from 1 to 160"):
        get_subject("td-gammon").start({"hidden_units": 0})
    weights = load_weights(TD_GAMMONS["td-gammon-0.0"].weights)
    arrays = weights.arrays | {"output": weights.arrays["output"][1:]}
    save_weights(dataclasses.replace(weights, arrays=arrays), tmp_path / "damaged.npz")
    with pytest.raises(InputError, match="not those of a TD-Gammon"):
        make_agent("backgammon", "td-gammon-0.0", weights=tmp_path / "damaged.npz")


@pytest.mark.parametrize("name", TD_GAMMONS)
def test_each_version_has_its_size_and_plies_and_is_shown_as_it_is(name):
    version, shown = TD_GAMMONS[name], comparison.recorded()[name]
    weights, agent = load_weights(version.weights), make_agent("backgammon", name)
    features = 0 if name.endswith("0.0") else 8
    assert weights.arrays["hidden"].shape == (198 + features + 1, version.hidden_units)
    assert weights.recipe["games"] == shown.training_games == PRESETS[version.preset].games
    decisions = [agent.decide(opening(each.dice), Budget()) for each in OPENINGS[:4]]
    assert [each.action for each in decisions] == [f"move {play}" for play in shown.openings[:4]]
    assert {each.depth for each in decisions} == {version.plies}


def test_the_published_openings_are_legal_and_written_our_way():
    counts = []
    for each in OPENINGS:
        plays = [format_play(play.steps) for play in legal_plays(Position(), each.dice)]
        assert {each.experts, each.mcgammon} <= set(plays)
        counts.append(len(plays))
    assert counts == [15, 16, 14, 8, 10, 17, 18, 8, 14, 17, 9, 14, 9, 14, 7]
    assert comparison.agreement([each.mcgammon for each in OPENINGS]) == 3


@settings(max_examples=40)
@given(positions(), rolls, st.sampled_from([*MCGAMMONS, "td-gammon-2.0"]))
def test_they_play_legally_with_sound_chances(at, dice, name):
    state = dataclasses.replace(on_turn({}, {}, dice), sides=tuple(at))
    decision = make_agent("backgammon", name).decide(state, Budget(simulations=100))
    assert decision.action in BACKGAMMON.legal_actions(state)
    assert all(0 <= each.details["chances"]["win"] <= 1 for each in decision.candidates)


def test_the_tree_search_throws_fair_dice():
    shares = np.bincount([playouts.throw() for _ in range(72_000)]) / 72_000
    np.testing.assert_allclose(shares, ROLL_CHANCES, atol=0.005)


@pytest.mark.parametrize("name", MCGAMMONS)
def test_the_tree_search_finds_the_better_bear_off_and_its_chances(name):
    # Either side then needs two rolls or a double, unless two checkers come off now.
    state = on_turn({2: 1, 1: 3}, {1: 4}, (2, 1))
    best = make_agent("backgammon", name).decide(state, Budget()).candidates[0]
    assert best.action == "move 2/off 1/off"
    assert best.details["chances"]["win"] == pytest.approx(5 / 6, abs=0.03)


def test_the_tree_search_follows_its_seed_and_its_budget():
    def decide(budget, seed=0):
        return make_agent("backgammon", "mcgammon", seed=seed).decide(opening((4, 3)), budget)

    first, again, other = (decide(Budget(simulations=600), seed) for seed in (1, 1, 2))
    assert first.candidates == again.candidates != other.candidates
    assert first.positions == 600
    assert decide(Budget(seconds=0)).positions == decide(Budget(plies=1)).positions == 250
