import copy
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from hypothesis import given, settings
from hypothesis import strategies as st

import agents.envs  # noqa: F401
from agents.envs.twenty48.kernels import MAX_IDLE
from games.core import InputError
from games.twenty48 import DIRECTIONS, TWENTY48

NAME = "playground/2048-v0"


def tiles(observation):
    return [each and 1 << each for each in observation.ravel().tolist()]


@st.composite
def boards(draw):
    size, lowest = draw(st.integers(2, 8)), draw(st.sampled_from([1, 14, 40]))
    exponents = st.sampled_from([0, lowest, lowest + 1, lowest + 2][draw(st.integers(0, 1)) :])
    return size, draw(st.lists(exponents, min_size=size**2, max_size=size**2).filter(any))


def assert_step_follows_the_rules(env, before, action):
    observation, reward, terminated, _, info = env.step(action)
    expected = before
    if DIRECTIONS[action] in TWENTY48.legal_actions(before):
        slid = TWENTY48.apply(before, DIRECTIONS[action])
        ((cell, tile),) = [
            each for each in enumerate(tiles(observation)) if each[1] != slid.cells[each[0]]
        ]
        expected = TWENTY48.apply(slid, f"{tile}@{cell}")
    assert tiles(observation) == list(expected.cells) == list(env.game_state.cells)
    assert (reward, info["score"]) == (expected.score - before.score, expected.score)
    assert env.game_state.moves == expected.moves
    assert terminated == (TWENTY48.outcome(expected) is not None)
    legal = [each in TWENTY48.legal_actions(expected) for each in DIRECTIONS]
    assert info["action_mask"].tolist() == env.action_masks().tolist() == legal
    return terminated


@settings(max_examples=150, derandomize=True, deadline=None)
@given(boards(), st.integers(0, 3))
def test_a_step_on_any_board_follows_the_rules(board, action):
    env = gymnasium.make(NAME, size=board[0]).unwrapped
    env.reset(seed=0)
    env._batch.boards[0] = board[1]
    before = env.game_state
    env._batch.masks[0] = [each in TWENTY48.legal_actions(before) for each in DIRECTIONS]
    assert_step_follows_the_rules(env, before, action)


@pytest.mark.parametrize("rules", [{}, {"size": 2}, {"size": 3, "spawn": [[2, 1], [16, 2]]}])
def test_whole_games_follow_the_rules(rules):
    env, random = gymnasium.make(NAME, **rules).unwrapped, np.random.default_rng(0)
    for seed in range(3):
        observation, _ = env.reset(seed=seed)
        assert np.count_nonzero(observation) == 2
        while not assert_step_follows_the_rules(env, env.game_state, random.integers(4)):
            pass


def test_new_tiles_have_the_rules_odds():
    observations, _ = gymnasium.make_vec(NAME, 4000).reset(seed=0)
    counts = Counter(observations.ravel().tolist())
    assert counts[1] + counts[2] == 8000
    assert counts[2] == pytest.approx(800, abs=90)
    assert np.count_nonzero(observations, axis=0) == pytest.approx(np.full((4, 4), 500), abs=80)


def test_masked_actions_change_nothing_until_they_truncate():
    env = gymnasium.make(NAME)
    board, info = env.reset(seed=0)
    while info["action_mask"][0]:
        board, _, _, _, info = env.step(0)
    steps = [env.step(0) for _ in range(MAX_IDLE)]
    assert all((each[0] == board).all() and each[1:3] == (0, False) for each in steps)
    assert [each[3] for each in steps] == [False] * (MAX_IDLE - 1) + [True]


def test_one_hot_has_a_plane_for_each_exponent():
    plain, _ = gymnasium.make(NAME).reset(seed=3)
    planes, _ = gymnasium.make(NAME, one_hot=True).reset(seed=3)
    assert planes.shape == (4, 4, 18)
    assert (planes == (plain[..., None] == np.arange(18))).all()


def present(infos):
    """Without the entries that their masks disown."""
    return {
        key: present(value) if isinstance(value, dict) else list(value[infos[f"_{key}"]])
        for key, value in infos.items()
        if not key.startswith("_")
    } | {key: value for key, value in infos.items() if key.startswith("_")}


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    "options", [{"max_episode_steps": 130}, {"size": 2, "one_hot": True}], ids=["usual", "small"]
)
def test_the_vector_plays_what_single_environments_play(mode, options):
    ours = gymnasium.make_vec(NAME, 5, autoreset_mode=mode, **options)
    theirs = gymnasium.make_vec(NAME, 5, "sync", {"autoreset_mode": mode}, **options)
    assert (ours.observation_space, ours.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )

    def both(method, *arguments, **keywords):
        results = [
            getattr(envs, method)(*arguments, **copy.deepcopy(keywords)) for envs in (ours, theirs)
        ]
        first, second = ((*each[:-1], present(each[-1])) for each in results)
        assert data_equivalence(first, second, exact=True)
        return first

    both("reset", seed=7)
    endings = np.zeros(2, int)
    for actions in np.random.default_rng(0).integers(4, size=(300, 5)):
        actions[0] = 0  # This game stalls.
        _, _, terminated, truncated, _ = both("step", actions)
        endings += terminated.sum(), truncated.sum()
        if mode is AutoresetMode.DISABLED and (ended := terminated | truncated).any():
            both("reset", options={"reset_mask": ended})
    assert endings.all()
    both("reset", seed=[1, None, 3, None, 5])
    both("reset")


def test_the_vector_works_under_gymnasiums_wrappers():
    envs = gymnasium.make_vec(NAME, 2, size=2, render_mode="ansi")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    infos = {}
    while "episode" not in infos:
        *_, infos = envs.step(envs.action_space.sample())
    (game, *_) = np.flatnonzero(infos["_episode"])
    assert infos["episode"]["r"][game] == infos["score"][game]
    assert "game over" in envs.render()[game]


@pytest.mark.parametrize("actions", [[0, 4], [0, -1], [0], [0.0, 1.0], [[0, 1]], None])
def test_the_vector_refuses_bad_actions_and_moves_no_game(actions):
    envs = gymnasium.make_vec(NAME, 2, render_mode="ansi")
    envs.reset(seed=0)
    before = envs.render()
    with pytest.raises(InputError, match="2 whole numbers from 0 to 3"):
        envs.step(actions)
    assert envs.render() == before


def test_the_vector_asks_for_its_resets():
    envs = gymnasium.make_vec(NAME, 1, autoreset_mode="Disabled", max_episode_steps=1)
    with pytest.raises(ResetNeeded):
        envs.step([0])
    envs.reset()
    envs.step([0])
    with pytest.raises(ResetNeeded):
        envs.step([0])
