import math

import msgspec
import pytest

from agents.core import Budget, make_agent
from agents.core.arena import play_series, play_ticks
from agents.pacman.lesson import Lesson
from agents.pacman.mcts import TreeSearch
from agents.pacman.parameters import Parameters
from agents.pacman.records import PILLS, PREY, SURVIVAL
from games.core import InputError
from games.pacman.game import PACMAN
from tests.support.pacman import SEED, SMALL, after, arrange, place

LEGACY2 = {"rules": "competition", "ghosts": "legacy2"}
SPREAD = [(92, 116, "W"), (8, 116, "E"), (96, 4, "W")]


def searched(state, simulations=600, **changes):
    agent = TreeSearch(0, Parameters(**changes))
    return agent, agent.decide(state, Budget(simulations=simulations))


def tree(agent):
    return agent.search["tree"][: agent.search["size"]]


def children(agent, node):
    return tree(agent)[node["first_child"] :][: node["child_count"]]


def option(decision, action):
    return next(each.details for each in decision.candidates if each.action == action)


def mean_score(entrant, games=2):
    ends = play_series(PACMAN, LEGACY2, entrant, SEED, games, Budget(simulations=100), ticks=3500)
    return sum(end.score for end in ends) / games


def test_the_search_beats_random_playouts_which_beat_starter():
    careless = Parameters(ghost_rules=False, pacman_rules=False)
    full, plain = mean_score(TreeSearch), mean_score(lambda seed: TreeSearch(seed, careless))
    assert full > plain > mean_score(lambda _seed: make_agent("pacman", "starter"), games=40)


def test_it_clears_an_arcade_maze():
    assert (
        play_ticks(PACMAN, {}, TreeSearch(), SEED, Budget(simulations=100), ticks=4000).level >= 1
    )


def test_a_budget_in_simulations_repeats():
    ends = [
        play_ticks(PACMAN, LEGACY2, TreeSearch(n), SEED, Budget(simulations=40), 300)
        for n in (1, 1, 2)
    ]
    assert ends[0] == ends[1] != ends[2]


def test_either_limit_ends_a_search():
    agent, state = TreeSearch(), arrange()
    assert agent.decide(state, Budget(seconds=60, simulations=123)).positions == 123
    assert agent.decide(state, Budget(seconds=0)).positions == 8


def test_the_tree_grows_to_its_distance_limit_and_only_the_root_reverses():
    agent, _ = searched(arrange(), 3000)
    root, *nodes = tree(agent)
    assert sorted(children(agent, root)["direction"]) == [0, 1, 3]
    for node in nodes:
        assert (node["child_count"] > 0) == (node["length"] <= 40)
        assert node["heading"] ^ 2 not in children(agent, node)["direction"]


@pytest.mark.parametrize("depth", [1, 3])
def test_a_fixed_depth_counts_edges_instead(depth):
    assert searched(arrange(), 3000, distance_limit=False, depth=depth)[1].depth == depth


def test_maximum_backup_takes_a_childs_values_and_mean_backup_does_not():
    state = arrange(ghosts=SPREAD)
    for max_backup in (True, False):
        agent, _ = searched(state, max_backup=max_backup)
        root = tree(agent)[0]
        assert (root["best"].tolist() in children(agent, root)["best"].tolist()) == max_backup
    assert root["best"] == pytest.approx(root["sums"] / root["visits"])


def test_tactics():
    hunt = arrange(pacman=(44, 4, "W"), ghosts=[(60, 4, "E")], edible_ticks=150)
    _, decision = searched(hunt)
    assert (decision.details["tactic"], decision.action) == ("ghost", "E")
    assert searched(hunt, tactics=False)[1].details["tactic"] == "pill"
    too_far = arrange(pacman=(44, 4, "W"), ghosts=SPREAD[:1], edible_ticks=20)
    assert searched(too_far)[1].details["tactic"] == "pill"

    trapped = arrange(pacman=(52, 4, "W"), ghosts=[(32, 4, "E"), (72, 4, "W")])
    agent, first = searched(trapped)
    assert [each.details["survival"] for each in first.candidates] == [0, 0]
    assert agent.decide(after(trapped, first.action), Budget()).details["tactic"] == "survival"


def test_a_hunt_goes_straight_for_the_ghost():
    state, agent = (
        arrange(pacman=(36, 4, "W"), ghosts=[(50, 4, "E")], edible_ticks=150),
        TreeSearch(),
    )
    for _ in range(25):
        state = after(state, agent.decide(state, Budget(simulations=200)).action)
    assert state.record()["ghosts_eaten"] == 1


def test_a_power_pill_waits_for_ghosts():
    scene = {"pacman": (4, 10, "S"), "pills": [(4, 12), (4, 16), (12, 4), (100, 116)]}
    _, alone = searched(arrange(**scene))
    assert (alone.action, option(alone, "S")["pill"]) == ("N", 0)
    pursuers = [(4, y, "N") for y in (18, 21, 24, 27)]
    assert option(searched(arrange(**scene, ghosts=pursuers))[1], "S")["pill"] > 0.5


def test_long_term_goals_reward_a_cleared_corridor():
    state = arrange(pacman=(48, 4, "E"), pills=[(52, 4), (100, 116)])
    rewards = [
        option(searched(state, long_term_goals=on, haste=0)[1], "E")["pill"] for on in (True, False)
    ]
    assert rewards == pytest.approx([12**1.1 / 222, 1 / 222])


def test_haste_makes_a_later_pill_worth_less():
    state = arrange(pacman=(48, 4, "E"), pills=[(60, 4), (100, 116)])
    reward = option(searched(state, long_term_goals=False)[1], "E")["pill"]
    assert reward == pytest.approx((1 - 12 / 101) / 222)


def test_one_reward_counts_points():
    state = arrange(pacman=(48, 4, "E"), pills=[(52, 4), (100, 116)])
    assert option(searched(state, three_rewards=False)[1], "E")["pill"] == pytest.approx(10 / 3000)


def test_she_heads_for_pills_beyond_the_horizon():
    state = arrange(pacman=(12, 4, "W"), pills=[(100, 116)])
    agent, decision = searched(state, path_limit=10, playout_ticks=5)
    assert tree(agent)[0]["best"][PILLS] == 0
    assert decision.action == make_agent("pacman", "nearest-pill").decide(state, Budget()).action


@pytest.mark.parametrize(("changes", "kept"), [({}, 0.6), ({"decay": 1}, 1), ({"reuse": False}, 0)])
def test_the_tree_is_reused_with_decay(changes, kept):
    state = arrange(pacman=(44, 4, "E"), ghosts=SPREAD)
    agent, _ = searched(state, **changes)
    visits = tree(agent)[0]["visits"]
    agent.decide(after(state, "E"), Budget(simulations=1))
    assert tree(agent)[0]["visits"] == pytest.approx(kept * visits + 1)
    assert children(agent, tree(agent)[0])["length"].tolist() == [31, 17]


def test_reuse_passes_a_junction_but_trusts_no_old_way_back():
    state = arrange(pacman=(29, 4, "W"), ghosts=SPREAD)
    agent, _ = searched(state)
    for way, inherits in ("W", [True, True, True]), ("W", [False, True]):
        state = after(state, way)
        agent.decide(state, Budget(simulations=1))
        assert (children(agent, tree(agent)[0])["visits"] > 2).tolist() == inherits


def test_a_power_pill_discards_the_tree():
    state = arrange(pacman=(4, 11, "S"))
    agent, _ = searched(state)
    agent.decide(after(state, "S"), Budget(simulations=1))
    assert tree(agent)[0]["visits"] == 1


def test_at_two_steps_a_tick_she_still_makes_her_turn():
    state = arrange("arcade", pacman=(29, 4, "W"), pills=[(28, 8), (28, 12), (100, 116)], level=4)
    assert place(after(state, searched(state)[1].action)) == (28, 5, "S")


@pytest.mark.parametrize(
    "changes",
    [
        {"path_limit": 120, "playout_ticks": 200, "min_visits": 1},
        {"path_limit": 1, "playout_ticks": 0, "decay": 0, "exploration": 0},
        {"distance_limit": False, "depth": 8, "decay": 1, "survival_threshold": 1},
        {
            name: False
            for name, value in msgspec.structs.asdict(Parameters()).items()
            if value is True
        },
    ],
)
@pytest.mark.parametrize("mazes", [[], [SMALL]], ids=["ours", "small"])
def test_extreme_parameters_keep_rewards_in_range(changes, mazes):
    agent, state = TreeSearch(0, Parameters().changed(changes)), PACMAN.start({"mazes": mazes})
    while state.tick < 80 and not state.is_over:
        state = after(state, agent.decide(state, Budget(simulations=100)).action)
        best = tree(agent)["best"]
        assert (best >= 0).all() and (best[:, [SURVIVAL, PREY]] <= 1 + 1e-9).all()


@pytest.mark.parametrize(
    "changes", [{"decay": 2}, {"path_limit": "far"}, {"luck": 1}, {"decay": "nan"}]
)
def test_bad_parameters_are_named(changes):
    with pytest.raises(InputError, match=next(iter(changes))):
        Parameters().changed(changes)


def test_a_lesson_tells_what_one_simulation_did_and_leaves_the_agent_alone():
    state = arrange(ghosts=SPREAD)
    agent, _ = searched(state)
    untouched, lesson = agent.search.tobytes(), Lesson(agent, state)
    told = lesson.explain_next()
    options = told["selection"][0]["options"]
    for each in options:
        assert each["bonus"] == pytest.approx(math.sqrt(math.log(600) / each["visits"]))
    best = max(options, key=lambda each: each["value"] + each["bonus"])
    assert told["selection"][0]["chosen"] == best["node"] == told["backup"][-1]["node"]
    assert all(each["after"]["visits"] == each["before"]["visits"] + 1 for each in told["backup"])
    first_step = state.layout.nodes[state.layout.start].neighbours[best["direction"]]
    assert told["playout"]["trail"][0][0] == first_step
    assert agent.search.tobytes() == untouched


def test_a_lesson_from_an_empty_tree_shows_expansion():
    state = arrange()
    lesson = Lesson(searched(state)[0], state)
    lesson.forget()
    first, *later = (lesson.explain_next() for _ in range(4))
    assert [each["bonus"] for each in first["selection"][0]["options"]] == [None] * 3
    grown = next(told for told in later if told["expansion"]["added"])
    assert grown["expansion"]["leaf"] in grown["expansion"]["added"]
    assert len(grown["after"]["edges"]) > len(grown["before"]["edges"])
