"""Q-learning and SARSA in the lab's mazes."""

import random

import pytest

from agents.tabular.grid_world import GHOST, PILL, GridWorld
from agents.tabular.q_learning import QLearner
from games.core import InputError
from playground.lab import maze

SEEDS = range(5)


def learner_for(options, draw, sarsa=False):
    world = GridWorld(tuple(options["rows"]), options["step"], options["pill"], options["ghost"])
    settings = {name: options[name] for name in ("rate", "exploration", "discount")}
    return QLearner(world, draw, sarsa, **settings)


def trained(preset, seed, walks=500, sarsa=False, **changes):
    learner = learner_for(
        maze.check({"preset": preset} | changes), random.Random(seed).random, sarsa
    )
    return learner, [learner.walk() for _ in range(walks)]


def end_of(learner):
    return learner.world.squares[learner.route()[-1]]


@pytest.mark.parametrize("seed", SEEDS)
def test_values_count_down_from_the_pill_along_the_shortest_way(seed):
    learner, _ = trained("pill", seed)
    assert [learner.value(square) for square in learner.route()] == [3, 4, 5, 6, 7, 8, 9, 0]
    assert end_of(learner) == PILL


@pytest.mark.parametrize("seed", SEEDS)
def test_bad_rewards_teach_walking_for_ever_or_running_into_the_ghost(seed):
    assert end_of(trained("silly", seed, walks=50)[0]) not in (PILL, GHOST)
    assert end_of(trained("scared", seed)[0]) == GHOST


@pytest.mark.parametrize("cure", [{"step": -2}, {"pill": 100}, {"ghost": -100}])
def test_each_reward_can_cure_the_fear_of_steps(cure):
    assert end_of(trained("scared", 1, **cure)[0]) == PILL


@pytest.mark.parametrize("seed", SEEDS)
def test_on_the_cliff_q_learning_takes_the_edge_and_sarsa_the_safe_way(seed):
    (bold, its_points), (careful, points) = (trained("cliff", seed, sarsa=s) for s in (False, True))
    edge = set(range(17, 23))
    assert bold.route() == [24, *range(16, 24), 31]
    assert end_of(careful) == PILL
    assert not edge & set(careful.route())
    assert sum(points) > sum(its_points)


def test_a_world_is_drawn_with_its_policy_and_a_shut_in_learner_stays_put():
    world = GridWorld(("P.o", "#G."))
    assert world.draw({0: "right", 1: "down"}) == "→ ↓ o\n# G ."
    assert (world.moves(0), world.take(1, "down")) == (["right"], (4, -11))
    learner = QLearner(GridWorld(("P#o",)), random.random)
    assert (learner.walk(), learner.route()) == (0, [0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"preset": "cave"}, "preset"),
        ({"stpe": 1}, "stpe"),
        ({"step": 101}, "step"),
        ({"rate": "nan"}, "rate"),
        ({"rows": []}, "1 to 8 rows"),
        ({"rows": ["P" + "." * 12]}, "2 to 12 squares"),
        ({"rows": ["P.", "."]}, "equally long"),
        ({"rows": ["PP"]}, "one P"),
        ({"rows": ["Px"]}, "one P"),
    ],
)
def test_faulty_options_are_refused_with_their_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        maze.check(options)


def test_a_link_holds_a_maze_and_a_faulty_one_says_why(client, db):
    options = client.get("/lab/maze/?rows=P.%23-G.o&step=2&from=mail").context["options"]
    assert (options["rows"], options["step"], options["pill"]) == (["P.#", "G.o"], 2, 10)
    refused = client.get("/lab/maze/?rows=..-.o")
    assert refused.status_code == 400
    assert "one P" in refused.text
