import dataclasses

import msgspec
import numpy as np
import pytest

from agents.core import Budget, make_agent, make_learner
from agents.core.arena import play_out
from agents.core.weights import load_weights, save_weights
from agents.twenty48 import network
from agents.twenty48.risk_td import PRESETS, RiskLearner, Stages, start_chances
from agents.twenty48.tuples import BATCH, Pattern, new_batch, table_size, value_boards
from games.core import InputError, Seed
from games.twenty48 import TWENTY48, parse_board, position


def learner(moves, start=None):
    return RiskLearner(msgspec.structs.replace(PRESETS["small"], moves=moves), 1, start)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """Half of a run."""
    run, path = learner(moves=4_000_000), tmp_path_factory.mktemp("risk") / "weights.npz"
    while run.fraction < 0.5:
        run._train()
    save_weights(run.weights(), path)
    return path


def test_patterns_see_their_cells_within_their_range_in_every_symmetry():
    patterns = [Pattern((0, 1, 2, 4, 5, 6, 8, 9, 10), 2, 4), Pattern((3, 7), 5, 14), Pattern((6,))]
    random, batch = np.random.default_rng(1), new_batch(patterns)
    table = random.normal(size=table_size(patterns)).astype(np.float32)
    boards = random.integers(0, 15, (BATCH, 16))
    batch.boards[:] = (boards.astype(np.uint64) << np.arange(0, 64, 4, np.uint64)).sum(axis=1)
    value_boards(table, batch, BATCH)
    expected, squares = np.zeros(BATCH), boards.reshape(-1, 4, 4)
    for number, (cells, least, most) in enumerate(patterns):
        entries = table[table_size(patterns[:number]) :]
        for side in (squares, squares[:, ::-1]):
            for turns in range(4):
                seen = np.rot90(side, turns, (1, 2)).reshape(-1, 16)[:, cells].clip(least, most)
                sides = [most - least + 1] * len(cells)
                expected += entries[np.ravel_multi_index((seen - least).T, sides)]
    np.testing.assert_allclose(batch.values, expected, atol=1e-4)


def test_a_short_run_learns_to_outscore_greed_several_times(trained):
    agent = make_agent("2048", "ntuple", weights=trained)
    ends = [play_out(TWENTY48, {}, [agent], Seed.from_text(seed), Budget(1)) for seed in "abcde"]
    assert sum(end.score for end in ends) / len(ends) > 15_000


def test_a_move_that_must_lose_is_worth_no_points(trained):
    state = position(parse_board("1024 512 256 128 / 8 16 32 64 / 2 128 512 8 / 4 32 16 0"))
    east, south = make_agent("2048", "ntuple", weights=trained).decide(state, Budget(2)).candidates
    assert (east.action, south.action, south.value) == ("E", "S", 0)
    assert east.value > 0


def test_a_resumed_run_ends_as_an_unbroken_one():
    unbroken, resumed = learner(moves=100_000), learner(moves=100_000)
    unbroken._train()
    resumed.resume(unbroken.checkpoint())
    assert list(unbroken)[-1].games == list(resumed)[-1].games
    np.testing.assert_equal(resumed.weights().arrays, unbroken.weights().arrays)


def test_a_run_goes_on_from_its_weights_without_a_checkpoint(trained):
    run = learner(moves=4_000_000, start=trained)
    assert run.fraction == pytest.approx(0.5, abs=0.01)
    np.testing.assert_equal(run.weights().arrays["low"], load_weights(trained).arrays["low"])
    assert learner(moves=5_000_000, start=trained).fraction == 0
    with pytest.raises(InputError, match="other tuples"):
        make_learner("2048-risk", start=trained)


def test_stretches_start_before_the_stage_that_loses_games_and_only_where_a_board_is_known():
    tries, losses = np.full(network.STAGES, 1000.0), np.zeros(network.STAGES)
    losses[20] = 300
    chances = start_chances(Stages(None, np.arange(network.STAGES) < 30, tries, losses))
    assert set(np.argsort(chances)[-2:]) == {18, 19}
    assert chances[:30].all() and not chances[30:].any()


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("ranges", lambda ranges: ranges[1:]),
        ("ranges", lambda ranges: ranges + 5),
        ("ranges", lambda ranges: ranges[:, ::-1]),
        ("ranges", lambda ranges: ranges + 0.5),
        ("points", lambda points: points[1:]),
        ("points", lambda points: points * np.nan),
        ("shapes", lambda masks: masks | 0xFFFF),
    ],
)
def test_damaged_weights_never_reach_the_kernels(trained, tmp_path, name, change):
    weights = load_weights(trained)
    arrays = weights.arrays | {name: change(weights.arrays[name])}
    save_weights(dataclasses.replace(weights, arrays=arrays), tmp_path / "damaged.npz")
    with pytest.raises(InputError, match="damaged"):
        network.load_network(tmp_path / "damaged.npz")
