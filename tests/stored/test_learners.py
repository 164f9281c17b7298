"""Each learner's checkpoint and weights as a release wrote them, and what they then valued.

The large backgammon networks hold a repeating pattern instead of training, to stay small.
"""

import functools
import json
import re
from pathlib import Path

import msgspec
import numpy as np
import pytest

from agents.core import Budget, make_agent
from agents.core.weights import load_weights
from agents.lab import get_subject
from games.core import get_game
from tests.support.server import ROOT

FOLDER = Path(__file__).with_name("learners")
KNOWN = json.loads((FOLDER / "known-1.json").read_text())
# As the same release gave them. With the cube, a value rests on the cube's model as well.
CUBELESS = json.loads((FOLDER / "cubeless-1.json").read_text())


def make_learner(name, recipe):
    from agents.backgammon import refinement, td_lambda
    from agents.twenty48 import large_board, ntuple_td, risk_td, small_board

    if name == "backgammon":
        return td_lambda.TdLambdaLearner(td_lambda.Recipe(**recipe), 7)
    if name == "backgammon-refine":
        return refinement.Refiner(refinement.Recipe(**recipe), 7, FOLDER / "backgammon-1.npz")
    if name == "2048-risk":
        return risk_td.RiskLearner(msgspec.convert(recipe, risk_td.Recipe), 7)
    if name == "2048-3x3":
        return small_board.SmallBoardLearner(msgspec.convert(recipe, ntuple_td.Recipe), 7)
    if name == "2048-5x5":
        return large_board.LargeBoardLearner(msgspec.convert(recipe, large_board.Recipe), 7)
    return get_subject(name).start(recipe, 7).learner


def values_of(then, weights):
    rules = get_game(then["game"])
    state = functools.reduce(rules.apply, then["moves"], rules.start(then["settings"]))
    agent = make_agent(then["game"], then["agent"], weights=weights)
    return {each.action: each.value for each in agent.decide(state, Budget(1)).candidates}


@pytest.mark.parametrize("name", KNOWN)
def test_a_checkpoint_resumes_whole_and_gives_the_weights_that_it_gave(name):
    learner = make_learner(name, KNOWN[name]["recipe"])
    checkpoint = load_weights(FOLDER / f"{name}-checkpoint-1.npz")
    learner.resume(checkpoint)
    np.testing.assert_equal(learner.checkpoint().arrays, checkpoint.arrays)
    np.testing.assert_equal(learner.weights().arrays, load_weights(FOLDER / f"{name}-1.npz").arrays)


@pytest.mark.parametrize("name", [name for name, then in KNOWN.items() if "values" in then])
def test_weights_still_value_a_position_alike(name):
    then = KNOWN[name] | CUBELESS.get(name, {})
    values = values_of(then, FOLDER / f"{name}-1.npz")
    found = {action: values[action] for action in then["values"]}
    assert found == pytest.approx(then["values"], rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("name", [name for name, then in KNOWN.items() if "policy" in then])
def test_a_poles_weights_still_give_the_page_the_same_policy(name):
    scene = get_subject(name).experiment_class().replay(FOLDER / f"{name}-1.npz")
    assert sums_of(scene) == pytest.approx(KNOWN[name]["policy"], rel=1e-4)


def sums_of(scene, path=""):
    """Of each array in it, weighted by place so that the order counts."""
    sums = {}
    for name, value in scene.items():
        if isinstance(value, dict):
            sums |= sums_of(value, f"{path}{name}.")
        elif isinstance(value, list | np.ndarray) and (flat := np.ravel(value)).dtype.kind == "f":
            sums[path + name] = float(flat @ np.arange(1, flat.size + 1))
    return sums


def test_every_kind_of_weight_file_has_a_fixture_and_a_line_in_the_docs():
    sources = (path.read_text() for path in (ROOT / "agents").rglob("*.py"))
    named = re.compile(r'(?i)kind = "([\w-]+/\d+)"')
    kinds = {kind for source in sources for kind in named.findall(source)}
    assert kinds == {load_weights(path).kind for path in FOLDER.glob("*.npz")}
    assert all(f"`{kind}`" in (ROOT / "docs/formats.md").read_text() for kind in kinds)
