"""KLENT's networks beside JAX and NumPy, as a share of the core's rate of matrix multiplication.

python -m benchmarks.klent_speed [PRESET ...]

All times are processor time, and the best of a few repeats.
"""

import argparse
import functools
import time
from collections.abc import Callable

import jax
import numpy as np
from threadpoolctl import threadpool_limits

from agents.klent import fitting
from agents.klent.architecture import random_parameters
from agents.klent.kernels.instructions import HAS_BFLOAT16, TILE_COLUMNS, TILE_ROWS
from agents.klent.kernels.passes import multiply
from agents.klent.kernels.plans import Plan
from agents.klent.kernels.trunk import aligned
from agents.klent.klent import SelfPlay, without_search
from agents.klent.network import Network
from agents.klent.recipe import PRESETS, TUNINGS
from agents.klent.simulator import Observation, get_simulator
from benchmarks.klent_search import search_rates

_REPEATS = 3
_SIDE = 1024


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        started = time.process_time()
        jax.block_until_ready(work())  # type: ignore[no-untyped-call]
        return time.process_time() - started

    once()
    return min(once() for _ in range(_REPEATS))


def core_rate(dtype: type) -> float:
    """Operations a second on one tile, whose factors stay in the first cache."""
    terms, steps = 50_000, 64
    term = [*range(0, TILE_ROWS * steps, steps), 0, steps]
    plan = Plan(np.tile(np.array(term, np.int32), (terms, 1)), np.array([0, terms], np.int32), 1)
    out, factors = aligned(np.float32, TILE_ROWS * TILE_COLUMNS), aligned(dtype, 4096)
    products = terms * steps * out.size * 4 // factors.itemsize
    return 2 * products / seconds(lambda: multiply(out, factors, factors, plan, TILE_COLUMNS))


def measure(preset: str, exact_rate: float, rough_rate: float) -> None:
    recipe, random = PRESETS[preset], np.random.default_rng(0)
    simulator, design = get_simulator(recipe.game, recipe.settings), recipe.design
    layout, count = simulator.layout, recipe.batch
    parameters = random_parameters(design, layout, random)
    exact, rough = (
        functools.partial(Network(recipe.game, {}, design, parameters, each).evaluate, layout)
        for each in (False, True)
    )
    by_jax = functools.partial(fitting.evaluate, jax.device_put(parameters), design, layout, 32)

    owners = TUNINGS[recipe.game].owner_planes if design.has_owners else None
    play = SelfPlay(simulator, 4, 0, random, owners)
    while not play.is_over:
        play.advance(without_search(rough, recipe.alpha, recipe.beta, random))
    played = play.finish(recipe.trace_decay).experience
    batch = played.rows(random.integers(len(played.planes), size=count))
    seen = Observation(*batch[:3], np.ones(count, np.float32))
    objective = fitting.Objective(design, recipe.optimiser, recipe.masks_illegal, learns_q=True)
    step = objective, layout, fitting.begin(objective, parameters), batch, recipe.rate
    # Only the convolutions count, and only their neighbours on the board.
    neighbours = (3 * layout.rows - 2) * (3 * layout.columns - 2)
    operations = 2 * neighbours * design.width * (layout.planes + 2 * design.depth * design.width)
    print(f"{preset}: {design.depth} blocks of {design.width}, {operations / 1e6:.1f} MFLOP")
    rows: list[tuple[str, Callable[[], object], int, float]] = [
        ("judging", lambda: exact(seen), 1, exact_rate),
        ("self-play", lambda: rough(seen), 1, rough_rate),
        ("the same by JAX", lambda: by_jax(seen), 1, exact_rate),
        ("fitting", lambda: fitting.step(*step), 3, rough_rate),
        ("the same by JAX", lambda: fitting.step_by_jax(*step), 3, exact_rate),
    ]
    for name, work, passes, rate in rows:
        each = seconds(work) / count
        print(f"  {name}: {each * 1e6:,.0f} µs a position, {passes * operations / each / rate:.0%}")
    network = Network(recipe.game, {}, design, parameters, is_rough=True)
    print(f"  search: {search_rates(network)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    known = [name for name, each in PRESETS.items() if fitting.uses_kernels(each.design)]
    parser.add_argument("presets", nargs="*", metavar="PRESET", help=", ".join(known))
    presets = parser.parse_args().presets or ["go", "long-go"]
    if unknown := set(presets) - set(known):
        parser.error(f"no kernels for {', '.join(unknown)}")
    threadpool_limits(1, "blas")
    exact, rough = core_rate(np.float32), core_rate(np.int16 if HAS_BFLOAT16 else np.float32)
    print(f"The core: {exact / 1e9:.0f} GFLOP/s in float32, {rough / 1e9:.0f} as it trains")
    square = np.ones((_SIDE, _SIDE), np.float32)
    for name, matrix in (("NumPy", square), ("JAX", jax.device_put(square))):
        rate = 2 * _SIDE**3 / seconds(functools.partial(matrix.__matmul__, matrix))
        print(f"A large product by {name}: {rate / 1e9:.0f} GFLOP/s")
    for preset in presets:
        measure(preset, exact, rough)


if __name__ == "__main__":
    main()
