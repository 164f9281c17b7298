import itertools

import numpy as np
import pytest
from msgspec.structs import replace

from agents.core import make_learner
from agents.core.weights import save_weights
from agents.klent.architecture import Design, initialisers
from agents.klent.evaluation import score_against
from agents.klent.klent import KlentLearner, SelfPlay, batches, without_search
from agents.klent.policy import ILLEGAL, Experience
from agents.klent.recipe import GRID_GAMES, PRESETS, TUNINGS
from agents.klent.simulator import get_simulator
from games.core import InputError

SHORT = replace(
    PRESETS["long-go"],
    settings={"size": 5},
    smaller_sizes=(),
    design=Design("residual", 1, 32, has_owners=True),
    boards=32,
    batch=128,
    rate=0.01,
    calls=20_000,
)


def likes_the_first_move(observation):
    logits = np.where(observation.legal, 0, ILLEGAL).astype("f")
    logits[:, 0] = 100
    return logits, np.zeros_like(logits)


@pytest.fixture(scope="module")
def halfway(tmp_path_factory):
    learner, path = KlentLearner(SHORT, 0), tmp_path_factory.mktemp("klent") / "w.npz"
    list(itertools.takewhile(lambda report: report.fraction < 0.5, learner))
    save_weights(learner.weights(), path)
    return learner, path


def test_a_run_goes_on_from_its_weights_and_learns(halfway):
    first, path = halfway
    second = KlentLearner(SHORT, 0, start=path)
    assert (second.calls, second.iterations) == (first.calls, first.iterations)
    np.testing.assert_equal(second.network.parameters, first.network.parameters)
    list(second)
    assert score_against(second.network, "random", 100).mean > 0.85
    assert second.network.parameters["owners.weights"].any()


def test_another_recipe_takes_the_weights_and_begins_its_own_schedule(halfway):
    first, path = halfway
    second = KlentLearner(replace(SHORT, calls=50_000), 0, start=path)
    assert second.fraction == 0
    np.testing.assert_equal(second.network.parameters, first.network.parameters)


def test_weights_of_another_design_or_game_are_refused(halfway):
    with pytest.raises(InputError, match="another game or design"):
        make_learner("klent", preset="long-go", start=halfway[1])
    with pytest.raises(InputError, match="another game or design"):
        KlentLearner(replace(SHORT, game="hex"), 0, start=halfway[1])


@pytest.mark.parametrize("steps", [0, 150])
def test_each_move_gets_the_last_board_of_its_own_game_as_its_mover_sees_it(steps):
    simulator, random = get_simulator("othello", {"size": 6}), np.random.default_rng(0)
    play = SelfPlay(simulator, 6, steps, random, TUNINGS["othello"].owner_planes)
    while not play.is_over:
        play.advance(without_search(likes_the_first_move, 1, 0, random))
    played = play.finish(trace_decay=1).experience
    assert len(played.returns) > 100
    np.testing.assert_equal(np.sign(played.owners.sum(1)), played.returns)


def test_owners_turn_with_the_board():
    simulator, random = get_simulator("othello", {"size": 6}), np.random.default_rng(0)
    planes = random.integers(2, size=(16, 36, simulator.layout.planes), dtype=np.uint8)
    zeros = np.zeros((16, 1), int)
    played = Experience(planes, *[zeros] * 5, owners=planes[..., 1].copy())
    (batch,) = batches(played, 16, simulator.symmetries, random)
    np.testing.assert_equal(batch.owners, batch.planes[..., 1])


def test_only_the_opening_has_random_moves():
    simulator, random = get_simulator("hex", {"size": 5}), np.random.default_rng(0)
    play = SelfPlay(simulator, 200, 0, random)
    while not play.is_over:
        play.advance(without_search(likes_the_first_move, 0, 1, random), opening_moves=2)
    chosen = play.finish(1).experience.chosen
    assert 60 < np.count_nonzero(chosen[:400]) < 140
    assert not chosen[400:].any()


def test_the_five_long_runs_give_ten_megabytes_at_most():
    recipes = [PRESETS[f"long-{game}"] for game in GRID_GAMES]
    arrays = [initialisers(r.design, get_simulator(r.game, {}).layout).values() for r in recipes]
    assert 4 * sum(np.prod(each.shape) for each in itertools.chain(*arrays)) < 10e6
