"""Pole balancing. A scene is only the weights: pages run the cart, so that it can be shoved."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from agents.core.weights import load_weights
from agents.critics.pole import anderson, ase_ace
from agents.critics.pole.balancer import Balancer, Recipe
from agents.critics.pole.kernels.boxes import BOXES
from agents.critics.run import LARGEST_WEIGHT, Arrays, is_bounded, is_sound
from agents.lab.experiment import Experiment
from games.core import InputError, Json

# Anything smaller rounds to nothing in a lesson.
_LEAST_SIGNAL, _LEAST_LESSON = 0.01, 0.0002


class BoxExperiment(Experiment):
    learner: ase_ace.SearchElements | ase_ace.Boxes

    def __init__(self, values: Json, seed: int) -> None:
        self.learner = ase_ace.learner_for(ase_ace.Recipe(**values), seed)

    def scene(self, seconds: float) -> Json:
        recipe = self.learner.recipe
        return _scene(self.learner) | {"method": recipe.method, "noise": recipe.noise}

    def step(self) -> Json:
        if isinstance(self.learner, ase_ace.Boxes):
            return _tally(self.learner)
        recipe = self.learner.recipe
        critic_rate = recipe.critic_rate if recipe.method == "critic" else 0
        return _telling_step(self.learner, recipe.actor_rate, critic_rate)

    @classmethod
    def check_weights(cls, path: Path) -> None:
        arrays = load_weights(path, ase_ace.KIND).arrays
        _check(arrays, {"actor": (BOXES,), "critic": (BOXES,)})


class NetworkExperiment(Experiment):
    learner: anderson.NetworkLearner

    def __init__(self, values: Json, seed: int) -> None:
        self.learner = anderson.NetworkLearner(anderson.Recipe(**values), seed)

    def scene(self, seconds: float) -> Json:
        return _scene(self.learner) | {"method": "networks"}

    def step(self) -> Json:
        recipe = self.learner.recipe
        return _telling_step(self.learner, recipe.actor_rate, recipe.critic_rate)

    @classmethod
    def check_weights(cls, path: Path) -> None:
        arrays = load_weights(path, anderson.KIND).arrays
        layers = anderson.layer_shapes(np.size(arrays.get("actor_outgoing", ())))
        roles = ("actor", "critic")
        _check(arrays, {f"{role}_{name}": layers[name] for role in roles for name in layers})


def _scene(learner: Balancer[Recipe]) -> Json:
    weights = {name: array.tolist() for name, array in learner.weights().arrays.items()}
    recipe = learner.recipe
    return {"weights": weights, "discount": recipe.discount, "friction": recipe.friction}


def _telling_step(learner: Balancer[Recipe], actor_rate: float, critic_rate: float) -> Json:
    """What taught the actor most in the latest trial short of its failure, or else the failure."""
    steps = learner.latest_steps()
    signals = np.abs(steps["reinforcement"])
    lessons = signals * np.abs(steps["actor_share"])
    shows = (signals >= _LEAST_SIGNAL) & (lessons >= _LEAST_LESSON)
    if not shows.any():
        return {}
    chosen = steps[shows][np.argmax((lessons * ~steps["failed"])[shows])]
    step = dict(zip(steps.dtype.names or (), chosen.item(), strict=True))
    for role, rate in (("actor", actor_rate), ("critic", critic_rate)):
        change = rate * step["reinforcement"] * step[f"{role}_share"]
        step[f"new_{role}_weight"] = step[f"{role}_weight"] + change
    return step


def _tally(learner: ase_ace.Boxes) -> Json:
    """Of the box that has been entered most."""
    if not learner.uses.any():
        return {}
    box = int(learner.uses.sum(axis=1).argmax())
    columns = zip(learner.lives[box], learner.uses[box], learner.merits()[box], strict=True)
    left, right = (
        {"lives": float(lives), "uses": float(uses), "merit": float(merit)}
        for lives, uses, merit in columns
    )
    pushes = {"left": left, "right": right, "chooses_right": bool(learner.actor[box] > 0)}
    return {"box": box, "target": learner.target, **pushes}


def _check(arrays: Arrays, shapes: Mapping[str, tuple[int, ...]]) -> None:
    for name, shape in shapes.items():
        if not is_sound(arrays.get(name), shape):
            raise InputError(
                f"the array {name} must hold finite 64-bit floats in the shape {shape}"
            )
        if not is_bounded(arrays[name]):
            raise InputError(f"the array {name} must stay within ±{LARGEST_WEIGHT:,.0f}")
