import itertools
import subprocess
import sys

import numpy as np
import pytest
from msgspec.structs import replace

from agents.core import make_learner
from agents.core.weights import load_weights, save_weights
from agents.klent import fitting
from agents.klent.architecture import Design, initialisers, random_parameters
from agents.klent.evaluation import score_against
from agents.klent.klent import KlentLearner
from agents.klent.network import Network, load_network
from agents.klent.policy import Experience
from agents.klent.recipe import LAB_DEFAULTS, PRESETS, lab_recipe
from agents.klent.simulator import get_simulator
from agents.lab.experiments.klent import find_example
from games.core import InputError
from tests.support.server import ROOT

SMALL = lab_recipe(LAB_DEFAULTS | {"board": "hex-5", "calls": 12_000})
TINY_PAPER = replace(
    PRESETS["paper-hex"],
    settings={"size": 5},
    design=Design("paper", 1, 4, False),
    boards=8,
    steps=60,
    chunk=8,
    batch=64,
    calls=960,
)


def trained(recipe, seed=0):
    learner = KlentLearner(recipe, seed)
    return learner, list(learner)


def first_moves(simulator, count):
    random = np.random.default_rng(0)
    states = simulator.start(count, random)
    simulator.advance(states, np.arange(count), random)
    return simulator.observe(states)


@pytest.fixture(scope="module")
def run():
    return trained(SMALL)


def test_it_learns_small_hex_and_its_file_plays_alike(run, tmp_path):
    learner, reports = run
    assert reports[-1].games >= 12_000 > reports[-2].games
    assert reports[-1].metrics["entropy"] < reports[0].metrics["entropy"]
    save_weights(learner.weights(), tmp_path / "w.npz")
    score = score_against(load_network(tmp_path / "w.npz"), "random", 100)
    assert score == score_against(learner.network, "random", 100)
    assert score.mean > 0.9


def test_a_resumed_run_equals_an_unbroken_one(run, tmp_path):
    first, second = KlentLearner(SMALL, 0), KlentLearner(SMALL, 0)
    list(itertools.islice(first, 3))
    save_weights(first.checkpoint(), tmp_path / "checkpoint")
    second.resume(checkpoint := load_weights(tmp_path / "checkpoint"))
    list(second)
    np.testing.assert_equal(second.network.parameters, run[0].network.parameters)
    with pytest.raises(InputError, match="another"):
        KlentLearner(SMALL, 1).resume(checkpoint)


def test_the_example_follows_both_formulas(run):
    example, decay = find_example(run[0].sample_game), SMALL.trace_decay
    weights = np.exp((example.q + SMALL.beta * np.log(example.policy)) / (SMALL.alpha + SMALL.beta))
    assert example.improved == pytest.approx(weights / weights.sum(), abs=1e-4)
    assert example.value == pytest.approx(np.dot(example.improved, example.q), abs=1e-5)
    blend = (1 - decay) * example.next_value + decay * example.next_return
    assert example.target == pytest.approx(blend, abs=1e-5)


def test_gumbel_alphazero_learns_and_pays_for_every_simulation():
    changes = {"board": "hex-5", "method": "gumbel-az", "simulations": 8, "calls": 25_000}
    learner, (first, *_) = trained(recipe := lab_recipe(LAB_DEFAULTS | changes))
    moves = first.metrics["game_length"] * recipe.boards
    assert 7.5 * moves < first.games <= 8 * moves
    assert score_against(learner.network, "random", 100).mean > 0.85


def test_the_papers_recipe_runs_and_keeps_statistics_for_play():
    learner, reports = trained(TINY_PAPER)
    assert reports[-1].games == 2 * 8 * 60
    assert learner.network.parameters["trunk.norm.mean"].any()


@pytest.mark.parametrize("game", ["go", "hex", "othello", "animal-shogi", "gardner-chess"])
def test_the_papers_network_has_the_papers_size(game):
    shapes = initialisers(PRESETS[f"paper-{game}"].design, get_simulator(game, {}).layout)
    assert 1.7e6 < sum(np.prod(each.shape) for each in shapes.values()) < 2.1e6


@pytest.mark.parametrize("trunk", ["dense", "residual", "paper"])
def test_numpy_plays_what_jax_learned(trunk):
    simulator, random = get_simulator("hex", {"size": 5}), np.random.default_rng(0)
    design, layout, observation = Design(trunk, 2, 4), simulator.layout, first_moves(simulator, 20)
    parameters = {
        name: each + random.normal(0, 0.2, each.shape).astype("f")
        for name, each in random_parameters(design, layout, random).items()
    }
    played = Network("hex", {"size": 5}, design, parameters).evaluate(layout, observation)
    np.testing.assert_allclose(
        played, fitting.evaluate(parameters, design, layout, 8, observation), atol=1e-4
    )
    assert played[1].std() > 0.01


@pytest.mark.parametrize(("masks_illegal", "actions"), [(False, 26), (True, 25)])
def test_the_loss_of_an_untrained_network(masks_illegal, actions):
    simulator, design = get_simulator("hex", {"size": 5}), Design("dense", 1, 4)
    observation, layout = first_moves(simulator, 2), simulator.layout
    batch = Experience(
        *observation[:3], observation.legal / 25, np.array([0, 3]), np.array([1, -0.5])
    )
    parameters = random_parameters(design, layout, np.random.default_rng(0))
    objective = fitting.Objective(design, "adam", masks_illegal, learns_q=True)
    loss, _ = fitting.loss(objective, layout, parameters, batch)
    assert loss == pytest.approx(np.log(actions) + (1 + 0.25) / 2)


def test_bad_recipes_are_refused():
    with pytest.raises(InputError, match="one of them must be above 0"):
        lab_recipe(LAB_DEFAULTS | {"alpha": 0, "beta": 0})
    with pytest.raises(InputError, match="cannot search backgammon"):
        lab_recipe(LAB_DEFAULTS | {"board": "backgammon", "method": "gumbel-az"})
    with pytest.raises(InputError, match="paper-go"):
        make_learner("klent", preset="huge")


def test_without_jax_agents_play_and_training_names_the_extra():
    def playground(*arguments):
        program = "import sys; sys.modules['jax'] = None; from playground.cli import main; main()"
        command = [sys.executable, "-c", program, *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)

    assert "2 wins" in playground("arena", "hex", "klent", "random", "--games", "2").stdout
    refused = playground("train", "klent")
    assert refused.returncode == 2
    assert "install learn" in refused.stderr
