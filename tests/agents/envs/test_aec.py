import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from agents.envs import aec_env
from agents.envs.encodings.choice import encoding_of
from games.boards.checkers import CHECKERS, position
from games.core import CHANCE, InputError, game_names, get_game, registry
from tests.support.server import ROOT

NAMES = [name for name in game_names() if get_game(name).seats == 2]
SMALL = {"go": {"size": 5}, "hex": {"size": 5}, "othello": {"size": 6}}

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


class Counting:
    """Never ends. Past 1,000, where no random game of the survey gets, it has new actions."""

    def start(self, settings):
        return 0

    def actor(self, state):
        return state % 2

    def legal_actions(self, state):
        return ["on"] if state < 1000 else ["on", "new"] if state == 1000 else ["new", "newer"]

    def apply(self, state, action):
        return state + 1

    def view(self, state):
        return {"count": state}

    def outcome(self, state):
        return None


@pytest.fixture
def pig(monkeypatch):
    monkeypatch.setattr(registry, "GAMES", dict(registry.GAMES))
    return ROOT / "tests/support/game_files/pig.py"


def random_turns(env, seed):
    """Yields each player who is about to choose, and then the rewards that both have got."""
    env.reset(seed=seed)
    random, totals = np.random.default_rng(seed), dict.fromkeys(env.agents, 0)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert observation in env.observation_space(agent)
        totals[agent] += reward
        if terminated or truncated:
            env.step(None)
        else:
            yield agent
            env.step(random.choice(np.flatnonzero(observation["action_mask"])))
    yield list(totals.values())


def assert_checkers_pass(game, **settings):
    def make(**options):
        return aec_env(game, **settings, **options)

    env = make()
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=150)
    seed_test(make, num_cycles=20)
    render_test(make)


@pytest.mark.parametrize("name", NAMES)
def test_pettingzoos_checkers_have_no_complaint(name):
    assert_checkers_pass(name, **SMALL.get(name, {}))


def test_a_users_file_with_chance_and_no_grid_passes_them_too(pig):
    assert_checkers_pass(pig)


def reachable(encoding, state, begun=()):
    for number, choice in encoding.choices(state, begun).items():
        if choice.action is None:
            yield from reachable(encoding, state, (*begun, number))
        else:
            yield choice.action


@pytest.mark.parametrize(
    ("name", "settings"),
    [(name, SMALL.get(name, {})) for name in NAMES]
    + [("backgammon", {"cube": True, "beavers": True})],
)
def test_the_numbers_reach_exactly_the_legal_actions_and_the_winner_is_paid(name, settings):
    env, game, encoding = aec_env(name, **settings), get_game(name), encoding_of(name, settings)
    seen = None
    for turn in random_turns(env, seed=1):
        state = env.game_state
        if isinstance(turn, str) and state is not seen:
            seen = state
            assert turn == f"player_{game.actor(state)}"
            assert set(reachable(encoding, state)) == set(game.legal_actions(state))
            assert sorted(env.legal_actions()) == np.flatnonzero(env.action_masks()).tolist()
            assert not env.observe(f"player_{1 - game.actor(state)}")["action_mask"].any()
    first, second = game.outcome(state).scores
    assert turn == [first - second, second - first]


def test_a_jump_of_several_steps_keeps_the_turn():
    encoding, state = encoding_of("checkers", {}), position("b....w.......w.................w")
    assert CHECKERS.legal_actions(state) == ["1x10x17"]
    ((first, choice),) = encoding.choices(state, ()).items()
    assert choice.action is None
    assert [each.action for each in encoding.choices(state, (first,)).values()] == ["1x10x17"]
    assert (encoding.observe(state, (first,), 0) != encoding.observe(state, (), 0)).any()


def test_backgammon_shows_each_step_and_the_dice_that_are_left():
    env = aec_env("backgammon", position="XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
    env.reset(seed=0)
    mover = env.agent_selection
    assert env.legal_actions()[6 * 7 + 2] == "8/5"
    env.step(6 * 7 + 2)
    inputs = env.observe(mover)["observation"]
    assert env.agent_selection == mover
    assert inputs[16:20].tolist() == [1, 0, 0, 0] and inputs[28:32].tolist() == [1, 1, 0, 0]
    assert inputs[196:202].tolist() == [0.25, 0, 0, 0, 0, 0]
    env.step(6 * 5)
    assert env.agent_selection != mover
    assert env.last()[0]["observation"][98 + 16 : 98 + 20].tolist() == [1, 1, 0, 0]


@pytest.mark.parametrize("moves_before", [0, 1])
def test_a_masked_action_loses(moves_before):
    env = aec_env("othello")
    env.reset()
    for _ in range(moves_before):
        env.step(min(env.legal_actions()))
    offender, other = env.possible_agents[:: -1 if moves_before else 1]
    env.step(0)
    assert env.rewards == {offender: -1, other: 1}
    assert env.infos == {offender: {"illegal_action": True}, other: {}}
    assert all(env.terminations.values())


def test_a_grid_view_becomes_a_plane_for_each_symbol():
    env = aec_env("tic-tac-toe")
    env.reset()
    env.step(next(number for number, name in env.legal_actions().items() if name == "b3"))
    planes = env.last()[0]["observation"].transpose(2, 0, 1).reshape(-1, 9).tolist()
    cross = [0, 1, 0, 0, 0, 0, 0, 0, 0]
    assert planes == [[1 - each for each in cross], [0] * 9, cross, [0] * 9, [1] * 9, [1] * 9]


def test_any_other_view_becomes_numbers_that_tell_its_states_apart(pig):
    env, seen = aec_env(str(pig)), {}
    for seed in range(10):
        for turn in random_turns(env, seed):
            if isinstance(turn, str):
                assert get_game("pig").actor(env.game_state) != CHANCE
                seen[get_game("pig").own_state(env.game_state)] = env.last()[0][
                    "observation"
                ].tobytes()
        assert sorted(turn) == [-1, 1]
    assert len(set(seen.values())) == len(seen) > 30


def test_a_game_that_does_not_end_is_truncated():
    env = aec_env(Counting(), max_steps=7)
    *turns, totals = random_turns(env, 0)
    assert (len(turns), totals) == (7, [0, 0])


def test_actions_that_the_survey_missed_get_the_spare_numbers_until_none_is_left():
    env = aec_env(Counting())
    env.reset()
    for _ in range(1000):
        env.step(0)
    assert env.legal_actions() == {0: "on", 1: "new"}
    env.step(1)
    with pytest.raises(InputError, match="'newer'; list every action"):
        env.last()


def test_declared_actions_keep_their_order():
    class Declared(Counting):
        actions = "new", "newer", "on"

    env = aec_env(Declared())
    env.reset()
    assert env.last()[0]["action_mask"].tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("2048", {}, "gymnasium.make"),
        ("pacman", {}, "gymnasium.make"),
        ("chess", {}, "choose from"),
        ("nowhere.py", {}, "nowhere.py"),
        ("hex", {"size": 6}, "size"),
        ("hex", {"render_mode": "svg"}, "rgb_array"),
        ("hex", {"max_steps": 0}, "max_steps"),
    ],
)
def test_what_cannot_be_made_is_refused(game, options, cause):
    with pytest.raises(InputError, match=cause):
        aec_env(game, **options)
