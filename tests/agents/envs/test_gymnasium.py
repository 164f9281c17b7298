"""What holds for every registered environment, and the particulars of Pac-Man and backgammon."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import agents.envs  # noqa: F401
from agents.envs.episode import Episode
from agents.envs.pacman import PLANES
from games.backgammon import BACKGAMMON
from games.core import InputError, tick_word
from games.pacman.game import PACMAN
from tests.support.server import ROOT
from tests.test_docs import blocks

NAMES = [name for name in gymnasium.registry if name.startswith("playground/")]
PACMAN_ENV, BACKGAMMON_ENV = "playground/MsPacman-v0", "playground/Backgammon-v0"

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def random_steps(env, seed):
    _, info = env.reset(seed=seed)
    env.action_space.seed(seed)
    terminated = truncated = False
    while not (terminated or truncated):
        assert env.unwrapped.action_masks().tolist() == info["action_mask"].tolist()
        step = env.step(env.action_space.sample(info["action_mask"]))
        observation, _, terminated, truncated, info = step
        assert observation in env.observation_space
        yield step


@pytest.mark.parametrize("name", NAMES)
def test_gymnasiums_checker_has_no_complaint(name):
    check_env(gymnasium.make(name).unwrapped)


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_decides_the_whole_episode(name):
    env = gymnasium.make(name)
    first, again, other = (
        b"".join(step[0].tobytes() for step in random_steps(env, seed)) for seed in (1, 1, 2)
    )
    assert first == again != other


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("action", [-1, 1000, 0.5, "N", None])
def test_what_is_no_action_is_refused(name, action):
    env = gymnasium.make(name).unwrapped
    env.reset(seed=0)
    with pytest.raises(InputError, match="a whole number from 0 to"):
        env.step(action)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("playground/2048-v0", {"size": 9}, "size"),
        ("playground/2048-v0", {"undo": True}, "no undo"),
        (PACMAN_ENV, {"ticks": 0}, "ticks"),
        (PACMAN_ENV, {"ghost": "legacy"}, "ghost"),
        (BACKGAMMON_ENV, {"level": "god"}, "beginner"),
    ],
)
def test_bad_options_are_named(name, options, cause):
    with pytest.raises(InputError, match=cause):
        gymnasium.make(name, **options)


@pytest.mark.parametrize(
    ("missing", "use"),
    [
        ("gymnasium", "import agents.envs"),
        ("pettingzoo", "import agents.envs; agents.envs.aec_env('hex')"),
        ("PIL", "import games.pictures.raster"),
    ],
)
def test_without_the_extra_the_error_says_how_to_install_it(missing, use):
    program = f"import sys; sys.modules[{missing!r}] = None; {use}"
    done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
    assert "run.py install gym" in done.stderr.splitlines()[-1]


@pytest.mark.parametrize("example", blocks("environments.md", "python"), ids=["one", "many", "two"])
def test_the_manuals_examples_run(example, capsys):
    exec(example, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("rules", ["arcade", "competition"])
def test_pacmans_rewards_and_planes_follow_the_game(rules):
    env, total = gymnasium.make(PACMAN_ENV, rules=rules), 0
    for observation, reward, _, _, info in random_steps(env, 0):
        state, total = env.unwrapped.game_state, total + reward
        planes = dict(zip(PLANES, observation.transpose(2, 0, 1), strict=True))
        view = PACMAN.view(state)
        assert total == state.score == info["score"]
        assert planes["pill"].sum() + planes["power pill"].sum() == state.record()["pills_left"]
        node = state.layout.nodes[view["pacman"]["node"]]
        ((row, column),) = np.argwhere(planes["pacman"])
        assert abs(4 * row - node.y) <= 2 and abs(4 * column - node.x) <= 2
        hunting = [each for each in view["ghosts"] if not each.keys() & {"lair", "eyes", "edible"}]
        assert bool(hunting) <= planes["ghost"].sum() <= len(hunting)
    assert state.is_over and total > 0


@pytest.mark.parametrize("ticks", [1, 4, 9])
def test_pacmans_masked_directions_are_as_good_as_none(ticks):
    env, compared = gymnasium.make(PACMAN_ENV, ticks=ticks).unwrapped, 0

    def after(state, wanted):
        for _ in range(ticks):
            if not (state.is_over or state.ending):
                state = PACMAN.step(state, wanted, tick_word(env._seed, state.tick))
        return state.data

    for _, step in zip(range(120), random_steps(env, 0), strict=False):
        for action in np.flatnonzero(step[-1]["action_mask"] == 0):
            assert after(env.game_state, env.action_names[action]) == after(env.game_state, "-")
            compared += 1
    assert compared > 30


@pytest.mark.parametrize("options", [{}, {"cube": True, "games": 2}, {"length": 2, "cube": True}])
def test_backgammon_pays_what_the_rules_score(options):
    env = gymnasium.make(BACKGAMMON_ENV, level="advanced", **options)
    total = sum(step[1] for step in random_steps(env, 0))
    ours, theirs = BACKGAMMON.outcome(env.unwrapped.game_state).scores
    assert ours < theirs
    assert total == (-1 if "length" in options else ours - theirs)


def test_backgammon_refuses_the_opponents_resignation_and_plays_on(monkeypatch):
    played, apply = [], Episode.apply
    monkeypatch.setattr(Episode, "apply", lambda *given: (played.append(given[1]), apply(*given)))
    nearly_won = "XGID=-EED--------------------b-:0:0:1:00:0:0:0:0:10"
    env = gymnasium.make(BACKGAMMON_ENV, level="advanced", cube=True, position=nearly_won)
    env.reset(seed=0)
    while legal := env.unwrapped.legal_actions():
        reward = env.step(min(legal))[1]
    assert reward == 1
    assert "resign single" in played
    assert env.unwrapped.game_state.result.ending == "bearoff"


def test_a_masked_action_loses_a_backgammon():
    env = gymnasium.make(BACKGAMMON_ENV)
    _, info = env.reset(seed=0)
    _, *ending, info = env.step(np.argmin(info["action_mask"]))
    assert ending == [-3, True, False]
    assert info["illegal_action"] and not info["action_mask"].any()
    with pytest.raises(InputError, match="reset"):
        env.step(0)


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alone(name, clone):
    def play(env):
        return [env.step(env.unwrapped.action_masks().argmax()) for _ in range(20)]

    env = gymnasium.make(name)
    env.reset(seed=0)
    other = clone(env)
    assert data_equivalence(play(env), play(other), exact=True)
