"""The speed of the 2048 environments beside pgx and Gymnasium's CartPole.

All are timed by the process's processor time, in short rounds that alternate, on one core where
the system lets a process choose. Each figure is the median of its rounds.
"""

import contextlib
import importlib.util
import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import psutil

from games.core import InputError, Json

Stepper = Callable[[], int]
"""Takes some steps, and tells how many."""

_NAME = "playground/2048-v0"
_STEPS_A_CALL, _SINGLE_STEPS_A_CALL = 32, 1000
_ROUND_SECONDS = 0.1


def compare_environments(count: int, rounds: int) -> Json:
    """Steps a second, and our ratios to the peers. Without pgx, its figures are None."""
    try:
        importlib.import_module("agents.envs")
    except ModuleNotFoundError as error:
        raise InputError(str(error)) from None
    # Each player picks the legal action with the largest of these numbers.
    noise = 1 + np.random.default_rng(0).random((_STEPS_A_CALL, count, 4), np.float32)
    with _on_one_core():
        steppers = {
            "vector": _vector(noise, one_hot=False),
            "vector_one_hot": _vector(noise, one_hot=True),
            "single": _single(_NAME),
            "cartpole": _single("CartPole-v1"),
        }
        if importlib.util.find_spec("pgx"):
            steppers["pgx"] = _pgx(noise)
        speeds = _speeds(steppers, rounds)
    pgx = speeds.get("pgx")
    return {"environments": count, "pgx": None, **speeds} | {
        "vector_ratio": pgx and round(speeds["vector"] / pgx, 2),
        "vector_one_hot_ratio": pgx and round(speeds["vector_one_hot"] / pgx, 2),
        "single_ratio": round(speeds["single"] / speeds["cartpole"], 2),
    }


@contextlib.contextmanager
def _on_one_core() -> Iterator[None]:
    """Threads that start meanwhile, such as JAX's, stay on it too. A Mac has no such setting."""
    choose_cores = getattr(psutil.Process(), "cpu_affinity", lambda *_: [0])
    cores = choose_cores()
    choose_cores(cores[:1])
    try:
        yield
    finally:
        choose_cores(cores)


def _speeds(steppers: Mapping[str, Stepper], rounds: int) -> dict[str, int]:
    speeds: dict[str, list[float]] = {name: [] for name in steppers}
    for stepper in steppers.values():
        stepper()  # Compiles.
    for _ in range(rounds):
        for name, stepper in steppers.items():
            started, steps = time.process_time(), 0
            while (seconds := time.process_time() - started) < _ROUND_SECONDS:
                steps += stepper()
            speeds[name].append(steps / seconds)
    return {name: round(statistics.median(each)) for name, each in speeds.items()}


def _vector(noise: Any, *, one_hot: bool) -> Stepper:
    """One call from Python for each step. A step that only resets a game does not count."""
    import gymnasium

    envs = gymnasium.make_vec(_NAME, noise.shape[1], one_hot=one_hot)
    _, info = envs.reset(seed=0)

    def step() -> int:
        nonlocal info
        moves = 0
        for each in noise:
            _, _, terminated, _, info = envs.step((each * info["action_mask"]).argmax(axis=1))
            moves += len(each) - int(np.count_nonzero(terminated))
        return moves

    return step


def _pgx(noise: Any) -> Stepper:
    """Its fastest form: the player and many steps are compiled into one call."""
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, (steps, count, _) = pgx.make("2048"), noise.shape
    step_all = jax.vmap(auto_reset(env.step, env.init))

    def step_once(state: Any, given: Any) -> tuple[Any, None]:
        numbers, keys = given
        return step_all(state, (numbers * state.legal_action_mask).argmax(axis=1), keys), None

    keys = jax.random.split(jax.random.PRNGKey(0), (steps + 1, count))
    first, given = jax.device_put((keys[0], (noise, keys[1:])), jax.devices("cpu")[0])
    state = jax.jit(jax.vmap(env.init))(first)
    run = jax.jit(lambda state, given: jax.lax.scan(step_once, state, given)[0])

    def step() -> int:
        nonlocal state
        state = run(state, given)
        state.observation.block_until_ready()
        return int(steps * count)

    return step


def _single(name: str) -> Stepper:
    """Only legal actions count, so a masked one gives way to the next."""
    import gymnasium

    env: Any = gymnasium.make(name)
    choices = int(env.action_space.n)
    actions = np.random.default_rng(0).integers(choices, size=_SINGLE_STEPS_A_CALL).tolist()
    _, info = env.reset(seed=0)

    def step() -> int:
        nonlocal info
        for action in actions:
            while "action_mask" in info and not info["action_mask"][action]:
                action = (action + 1) % choices
            _, _, terminated, truncated, info = env.step(action)
            if terminated or truncated:
                _, info = env.reset()
        return len(actions)

    return step
