"""The second stage of training, and the pruning network that it makes."""

import itertools

import numpy as np
import pytest

from agents.backgammon import network
from agents.backgammon.evaluators import PlainEvaluator, RefinedEvaluator
from agents.backgammon.kernels.network import OUTCOMES
from agents.backgammon.kernels.plays import POINTS
from agents.backgammon.refinement import GAMES, Recipe, Refiner, lambda_targets
from agents.backgammon.soap import Soap
from agents.core import Budget, make_agent, make_learner
from agents.core.weights import WeightFile, load_weights, save_weights
from games.backgammon import BACKGAMMON
from games.core import InputError, Seed, resolve_chance


@pytest.fixture(scope="module")
def boards():
    """Those of one game."""
    agent, seed, seen = make_agent("backgammon", "advanced"), Seed.from_text("boards"), []
    state, _ = resolve_chance(BACKGAMMON, BACKGAMMON.start({"cube": False}), seed)
    while BACKGAMMON.actor(state) is not None:
        seen += [state.position.board()] if state.dice else []
        action = agent.decide(state, Budget()).action
        state, _ = resolve_chance(BACKGAMMON, BACKGAMMON.apply(state, action), seed)
    return np.array(seen)


@pytest.fixture
def start(tmp_path):
    """A file of the first stage's kind."""
    layers = network.random_layers(128, np.random.default_rng(1))
    save_weights(WeightFile(network.KIND, layers._asdict()), tmp_path / "start.npz")
    return tmp_path / "start.npz"


def test_the_shipped_pruner_saves_most_evaluations_and_loses_little(boards):
    evaluators = PlainEvaluator(network.load_layers()), RefinedEvaluator(network.load_layers())
    contact = boards[:30]
    full, pruned = (each.replies(contact, POINTS)[1] @ POINTS for each in evaluators)
    assert -1e-6 <= (pruned - full).mean() < 0.002
    assert 4 * evaluators[1].positions < evaluators[0].positions


def test_a_grown_network_starts_where_the_small_one_ended(boards, start):
    grown = Refiner(Recipe(games=1, width=384, memory=1), 1, start).weights().arrays
    small, large = map(PlainEvaluator, (network.load_layers(start), network.read_layers(grown)))
    np.testing.assert_allclose(large.outcomes(boards), small.outcomes(boards), atol=0.01)


def test_a_refined_network_keeps_its_pruner_and_names_its_origin():
    shipped, weights = load_weights(network.SHIPPED), Refiner(Recipe(1, memory=1), 1).weights()
    np.testing.assert_equal(weights.arrays["pruner"], shipped.arrays["pruner"])
    assert weights.recipe["start"] == {"recipe": shipped.recipe, "seed": shipped.seed}


def test_a_resumed_run_ends_as_an_unbroken_one(start):
    recipe = Recipe(games=10**6, width=128, pruner_games=1, memory=3000, batch=64, steps_a_round=2)
    unbroken, resumed = Refiner(recipe, 1, start), Refiner(recipe, 1, start)
    untrained = unbroken.weights().arrays
    while not unbroken.steps:
        unbroken.train_round()
    resumed.resume(unbroken.checkpoint())
    assert unbroken.train_round() == resumed.train_round()
    trained = unbroken.weights().arrays
    np.testing.assert_equal(resumed.weights().arrays, trained)
    assert not any(np.array_equal(trained[name], untrained[name]) for name in trained)


def test_later_corrections_reach_both_plays_of_a_pair_but_not_the_game_before():
    deep = np.full((3, GAMES, 2, OUTCOMES), 1 / OUTCOMES, np.float32)
    corrections, ended = np.zeros((3, GAMES, OUTCOMES), np.float32), np.zeros((3, GAMES))
    corrections[2, :, 2:4], ended[0, 1] = (-0.1, 0.1), 1
    equities = lambda_targets(deep, corrections, ended, 0.5) @ POINTS
    np.testing.assert_allclose(equities[:, 0], [[0.05] * 2, [-0.1] * 2, [0] * 2], atol=1e-6)
    np.testing.assert_allclose(equities[0, 1], 0, atol=1e-6)


def test_soap_solves_a_problem_with_strongly_correlated_inputs():
    random = np.random.default_rng(1)
    rows, wanted = random.normal(size=(200, 8)) * 0.05 + 1, random.normal(size=(8, 3))
    weights = np.zeros((8, 3), np.float32)
    soap = Soap(weights)
    for rate in itertools.chain([0.05] * 300, np.linspace(0.05, 0, 200)):
        soap.step((rows.T @ rows @ (weights - wanted)).astype(np.float32), rate, decay=0)
    np.testing.assert_allclose(weights, wanted, atol=0.02)


def test_only_a_fitting_network_can_be_refined(start):
    with pytest.raises(InputError, match="has 640 units, more than 128"):
        Refiner(Recipe(games=1, width=128), 1)
    with pytest.raises(InputError, match="starts from random weights"):
        make_learner("backgammon", start=start)
