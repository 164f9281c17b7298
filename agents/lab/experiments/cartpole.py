"""Pole balancing. A scene is only the weights: pages run the cart, so that it can be pushed."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from agents.cartpole import anderson, ase_ace, boxes
from agents.cartpole.boxes import BOXES
from agents.cartpole.trials import LARGEST_WEIGHT, Balancer, Recipe, is_bounded
from agents.core.weights import WeightFile, load_weights
from agents.lab.experiment import Experiment
from agents.lab.subject import Subject
from agents.lab.subjects.cartpole import ANDERSON, ASE_ACE
from games.core import InputError, Json
from games.core.phrases import Numeral

_IN_A_SCENE = ("method", "noise", "discount", "friction")
# Anything smaller rounds to nothing in a lesson.
_LEAST_SIGNAL, _LEAST_CHANGE = 0.01, 0.0002


class _PoleExperiment(Experiment):
    @classmethod
    def check_weights(cls, path: Path) -> None:
        cls.replay(path)


class BoxExperiment(_PoleExperiment):
    learner: ase_ace.AseAceLearner | boxes.BoxesLearner[ase_ace.Recipe]

    def __init__(self, values: Json, seed: int) -> None:
        self.learner = ase_ace.learner_for(ase_ace.Recipe(**values), seed)

    def scene(self, seconds: float) -> Json:
        return _scene(self.learner.weights(), ASE_ACE)

    def step(self) -> Json:
        if isinstance(self.learner, boxes.BoxesLearner):
            return _tally(self.learner)
        recipe = self.learner.recipe
        critic_rate = recipe.critic_rate if recipe.method == "critic" else 0
        return _clearest_step(self.learner, recipe.actor_rate, critic_rate)

    @classmethod
    def replay(cls, path: Path) -> Json:
        weights = load_weights(path, boxes.KIND)
        return _scene(_checked(weights, {"actor": (BOXES,), "critic": (BOXES,)}), ASE_ACE)


class NetworkExperiment(_PoleExperiment):
    learner: anderson.AndersonLearner

    def __init__(self, values: Json, seed: int) -> None:
        self.learner = anderson.AndersonLearner(anderson.Recipe(**values), seed)

    def scene(self, seconds: float) -> Json:
        return _scene(self.learner.weights(), ANDERSON)

    def step(self) -> Json:
        recipe = self.learner.recipe
        return _clearest_step(self.learner, recipe.actor_rate, recipe.critic_rate)

    @classmethod
    def replay(cls, path: Path) -> Json:
        weights = load_weights(path, anderson.KIND)
        units = {"hidden_units": np.size(weights.arrays.get("actor_outgoing", ()))}
        layers = anderson.layer_shapes(ANDERSON.values(units)["hidden_units"])
        shapes = {f"{role}_{name}": layers[name] for role in ("actor", "critic") for name in layers}
        return _scene(_checked(weights, shapes), ANDERSON)


def _scene(weights: WeightFile, subject: Subject) -> Json:
    """The recipe may come from a visitor's file, so it is checked as a form's values are."""
    names = [each.name for each in subject.parameters if each.name in _IN_A_SCENE]
    values = subject.values(
        {name: weights.recipe[name] for name in names if name in weights.recipe}
    )
    arrays = {name: array.tolist() for name, array in weights.arrays.items()}
    return {"method": "networks", "weights": arrays} | {name: values[name] for name in names}


def _clearest_step(learner: Balancer[Recipe], actor_rate: float, critic_rate: float) -> Json:
    """What taught the actor most in the latest trial short of its failure, or else the failure."""
    steps = learner.latest_steps()
    signals = np.abs(steps["reinforcement"])
    changes = signals * np.abs(steps["actor_share"])
    shows = (signals >= _LEAST_SIGNAL) & (changes >= _LEAST_CHANGE)
    if not shows.any():
        return {}
    chosen = steps[shows][np.argmax((changes * ~steps["failed"])[shows])]
    step = dict(zip(steps.dtype.names or (), chosen.item(), strict=True))
    for role, rate in (("actor", actor_rate), ("critic", critic_rate)):
        change = rate * step["reinforcement"] * step[f"{role}_share"]
        step[f"new_{role}_weight"] = step[f"{role}_weight"] + change
    return step


def _tally(learner: boxes.BoxesLearner[Recipe]) -> Json:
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


def _checked(weights: WeightFile, shapes: Mapping[str, tuple[int, ...]]) -> WeightFile:
    """With only the arrays that are asked for."""
    arrays = weights.arrays
    for name, shape in shapes.items():
        array = arrays.get(name, np.zeros(0, np.int8))
        if array.shape != shape or array.dtype != np.float64 or not np.isfinite(array).all():
            raise InputError(
                "the array %(name)s must hold finite 64-bit floats in the shape %(shape)s",
                name=name,
                shape=shape,
            )
        if not is_bounded(array):
            raise InputError(
                "the array %(name)s must stay within ±%(most)s",
                name=name,
                most=Numeral(LARGEST_WEIGHT, ",.0f"),
            )
    return dataclasses.replace(weights, arrays={name: arrays[name] for name in shapes})
