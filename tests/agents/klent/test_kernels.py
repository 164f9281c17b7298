"""The kernels are held to the network as `architecture` writes it."""

import functools
import os
import subprocess
import sys

import jax
import numpy as np
import pytest

from agents.klent import fitting
from agents.klent.architecture import Design, random_parameters, residual_trunk
from agents.klent.kernels.trunk import Trunk
from agents.klent.network import NumpyLayers
from agents.klent.policy import Experience
from agents.klent.simulator import Layout
from tests.support.server import ROOT

DESIGN = Design("residual", 2, 32, has_owners=True)
OBLONG = Layout(rows=4, columns=3, planes=11, kinds=2, extras=1)


def noisy_parameters(design, layout, random):
    return {
        name: each + random.normal(0, 0.03, each.shape).astype("f")
        for name, each in random_parameters(design, layout, random).items()
    }


def random_planes(layout, count, random):
    return random.integers(2, size=(count, layout.cells, layout.planes), dtype=np.uint8)


def relative_error(found, wanted):
    return np.linalg.norm(found - wanted) / np.linalg.norm(wanted)


@pytest.mark.parametrize(("is_rough", "tolerance"), [(False, 1e-5), (True, 0.01)])
@pytest.mark.parametrize(
    ("layout", "width"),
    [(OBLONG, 32), (Layout(9, 9, 16, 1, 1), 64), (Layout(1, 26, 49, 6, 0), 32)],
)
def test_the_trunk_is_numpys_for_any_number_of_positions(layout, width, is_rough, tolerance):
    design, random = Design("residual", 2, width), np.random.default_rng(0)
    parameters = noisy_parameters(design, layout, random)
    trunk = Trunk(design, parameters, is_rough=is_rough)
    for count in (1, 3, 8, 37):
        planes = random_planes(layout, count, random)
        boards = planes.reshape(count, layout.rows, layout.columns, -1).astype("f")
        wanted = residual_trunk(NumpyLayers(parameters), design, boards)
        assert relative_error(trunk.forward(layout, planes), wanted) < tolerance


def test_the_gradient_is_jaxs():
    random, count = np.random.default_rng(0), 256
    parameters = noisy_parameters(DESIGN, OBLONG, random)
    batch = Experience(
        random_planes(OBLONG, count, random),
        random.integers(OBLONG.actions, size=(count, 5)),
        np.ones((count, 5), bool),
        random.dirichlet(np.ones(5), count),
        random.integers(5, size=count),
        random.uniform(-1, 1, count),
        random.uniform(-1, 1, (count, OBLONG.cells)),
    )
    objective = fitting.Objective(DESIGN, "muon", masks_illegal=True, learns_q=True)
    gradient_of = jax.grad(functools.partial(fitting.loss, objective, OBLONG), has_aux=True)
    wanted, _ = jax.jit(gradient_of)(parameters, batch)
    # Rounding switches a few units on or off, and each changes its whole gradient.
    for is_rough, tolerance in ((False, 0.005), (True, 0.15)):
        trunk = Trunk(DESIGN, parameters, is_rough=is_rough)
        assert trunk.positions_at_once(OBLONG) < count
        found = fitting.gradients_by_kernels(objective, OBLONG, trunk, parameters, batch)
        assert found.keys() == wanted.keys()
        errors = {name: relative_error(found[name], wanted[name]) for name in wanted}
        assert max(errors.values()) < tolerance, errors


def test_a_processor_without_wide_vectors_gets_the_same_trunk():
    program = """
import numpy as np
from agents.klent.architecture import Design, random_parameters, residual_trunk
from agents.klent.kernels.instructions import HAS_BFLOAT16, TILE_COLUMNS
from agents.klent.kernels.trunk import Trunk
from agents.klent.network import NumpyLayers
from agents.klent.simulator import Layout
assert (HAS_BFLOAT16, TILE_COLUMNS) == (False, 8)
design, layout, random = Design("residual", 1, 32), Layout(4, 3, 5, 1, 0), np.random.default_rng(0)
parameters = random_parameters(design, layout, random)
planes = random.integers(2, size=(3, 4, 3, 5), dtype=np.uint8)
found = Trunk(design, parameters, is_rough=True).forward(layout, planes)
wanted = residual_trunk(NumpyLayers(parameters), design, planes)
np.testing.assert_allclose(found, wanted, atol=1e-4)
"""
    generic = os.environ | {"NUMBA_CPU_NAME": "generic"}
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, env=generic, check=True, timeout=300)
