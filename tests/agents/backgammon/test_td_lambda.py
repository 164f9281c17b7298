import dataclasses
from itertools import chain

import numpy as np
import pytest
from msgspec.structs import replace

from agents.backgammon import network
from agents.backgammon.evaluators import PlainEvaluator
from agents.backgammon.kernels import learning
from agents.backgammon.kernels.network import OUTCOMES, evaluate
from agents.backgammon.td_lambda import PRESETS, TdLambdaLearner, lambda_returns
from agents.core import make_agent
from agents.core.arena import duel
from agents.core.weights import save_weights
from games.backgammon import BACKGAMMON, Position, legal_plays
from games.core import InputError, Seed
from tests.support.backgammon import position


def learner(games, seed=1):
    return TdLambdaLearner(replace(PRESETS["lab"], games=games), seed)


def rival_boards():
    """Plays of one roll, which share their inputs, with a race among them."""
    boards = [play.result.board() for play in legal_plays(Position(), (6, 1))]
    boards.insert(4, position({6: 9, 8: 6}, {5: 8, 9: 7}).board())
    return np.array(boards)


def test_boards_get_the_same_values_together_as_alone():
    layers = network.random_layers(256, np.random.default_rng(1))
    evaluator, boards = PlainEvaluator(layers), np.tile(rival_boards(), (4, 1, 1))
    alone = [evaluator.outcomes(board[None])[0] for board in boards]
    np.testing.assert_allclose(evaluator.outcomes(boards), alone, atol=1e-6)


def test_gradients_match_finite_differences():
    layers = network.random_layers(128, np.random.default_rng(1))
    gradients, boards = network.empty_layers(128), rival_boards()
    units, errors = network.new_activations(layers), network.new_activations(layers)
    targets = np.array([[0, 0.1, 0.3, 0.4, 0.2, 0]] * len(boards), np.float32)
    learning.add_gradients(layers, boards, targets, gradients, units, errors)

    def loss():
        outcomes = np.empty((len(boards), OUTCOMES), np.float32)
        evaluate(layers, boards, units, outcomes)
        return -float(np.sum(targets[:, 1:5] * np.log(outcomes[:, 1:5].astype(float))))

    for layer, gradient in zip(chain(*layers), chain(*gradients), strict=True):
        for index in np.argsort(-np.abs(gradient), axis=None)[:5]:
            weight, losses = layer.flat[index], []
            for nudge in (0.002, -0.002, 0):
                layer.flat[index] = weight + nudge
                losses.append(loss())
            assert (losses[0] - losses[1]) / 0.004 == pytest.approx(gradient.flat[index], rel=0.05)


def test_lambda_returns_flip_sides_and_stop_at_a_random_play():
    def returns(draws):
        targets = np.eye(OUTCOMES, dtype=np.float32)[[2, 3, 4]]
        lambda_returns(targets, np.array(draws), 0.1, 0.5)
        return targets.tolist()

    assert returns([1.0, 1.0, 1.0])[:2] == [[0, 0, 0.75, 0, 0.25, 0], [0, 0.5, 0, 0.5, 0, 0]]
    assert returns([0.0, 1.0, 1.0])[0] == [0, 0, 1, 0, 0, 0]


def test_a_short_run_learns_to_beat_random_play(tmp_path):
    run = learner(games=2000)
    assert list(run)[-1].fraction == 1
    save_weights(run.weights(), tmp_path / "short.npz")
    trained = make_agent("backgammon", "advanced", weights=tmp_path / "short.npz")
    agents = trained, make_agent("backgammon", "random")
    outcomes = duel(BACKGAMMON, {"cube": False}, agents, Seed.from_text("duel"), 40)
    assert sum(outcome.winner == 0 for outcome in outcomes) >= 37


def test_a_resumed_run_ends_as_an_unbroken_one():
    unbroken, resumed = learner(games=150), learner(games=150)
    unbroken.train_round()
    resumed.resume(unbroken.checkpoint())
    assert list(unbroken)[-1].games == list(resumed)[-1].games
    np.testing.assert_equal(resumed.weights().arrays, unbroken.weights().arrays)


def test_a_checkpoint_of_another_run_is_refused():
    with pytest.raises(InputError, match="another learner, recipe or seed"):
        learner(games=10).resume(learner(games=10, seed=2).checkpoint())


@pytest.mark.parametrize("damage", [lambda layer: layer[:, 1:], lambda layer: layer * np.nan])
def test_damaged_weights_never_reach_the_kernels(tmp_path, damage):
    weights = learner(games=10).weights()
    arrays = weights.arrays | {"second": damage(weights.arrays["second"])}
    save_weights(dataclasses.replace(weights, arrays=arrays), tmp_path / "damaged.npz")
    with pytest.raises(InputError, match=r"not those of a backgammon|not numbers"):
        network.load_layers(tmp_path / "damaged.npz")
