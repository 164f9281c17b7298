import dataclasses

import msgspec
import numpy as np
import pytest

from agents.core import Budget, make_agent
from agents.core.arena import play_out
from agents.core.weights import save_weights
from agents.twenty48 import network
from agents.twenty48.ntuple_td import PRESETS, TupleLearner
from agents.twenty48.tuples import exact_patterns, new_batch, table_size, value_boards
from games.core import InputError, Seed
from games.twenty48 import TWENTY48


def learner(moves, seed=1):
    return TupleLearner(msgspec.structs.replace(PRESETS["small"], moves=moves), seed)


def saved(weights, folder):
    save_weights(weights, folder / "weights.npz")
    return folder / "weights.npz"


def test_a_short_run_learns_to_outscore_greed_several_times(tmp_path):
    run = learner(moves=1_500_000)
    assert list(run)[-1].metrics["mean_score"] > 12_000
    agent = make_agent("2048", "ntuple", weights=saved(run.weights(), tmp_path))
    ends = [play_out(TWENTY48, {}, [agent], Seed.from_text(seed), Budget(1)) for seed in "abcde"]
    assert sum(end.score for end in ends) / len(ends) > 12_000


def test_a_resumed_run_ends_as_an_unbroken_one():
    unbroken, resumed = learner(moves=100_000), learner(moves=100_000)
    unbroken._train(1000)
    resumed.resume(unbroken.checkpoint())
    assert list(unbroken)[-1].games == list(resumed)[-1].games
    np.testing.assert_equal(resumed.weights().arrays, unbroken.weights().arrays)


def test_a_checkpoint_of_another_run_is_refused():
    with pytest.raises(InputError, match="another learner, recipe or seed"):
        learner(moves=10).resume(learner(moves=10, seed=2).checkpoint())


def test_the_stored_network_values_boards_as_the_trained_one(tmp_path):
    shapes, random = ((0, 1, 2, 3), (0, 1, 4, 5), (0, 1, 4), (1, 2)), np.random.default_rng(1)
    weights = random.normal(0, 5000, table_size(exact_patterns(shapes))).astype(np.float32)
    file = dataclasses.replace(learner(10).weights(), arrays=network.encode(shapes, weights))
    loaded = network.load_network(saved(file, tmp_path))
    assert len(loaded.patterns) == 2
    exact, rounded = new_batch(exact_patterns(shapes)), new_batch(loaded.patterns)
    digits = random.integers(0, 14, (len(exact.boards), 16)).astype(np.uint64)
    exact.boards[:] = rounded.boards[:] = (digits << np.arange(0, 64, 4, np.uint64)).sum(axis=1)
    value_boards(weights, exact, len(digits))
    value_boards(loaded.table, rounded, len(digits))
    np.testing.assert_allclose(loaded.unit * rounded.values, exact.values, atol=16 * loaded.unit)


@pytest.mark.parametrize("name", ["shapes", "present", "low"])
def test_damaged_weights_never_reach_the_kernels(tmp_path, name):
    run = learner(moves=10)
    list(run)
    weights = run.weights()
    arrays = weights.arrays | {name: weights.arrays[name][1:]}
    with pytest.raises(InputError, match="damaged"):
        network.load_network(saved(dataclasses.replace(weights, arrays=arrays), tmp_path))
