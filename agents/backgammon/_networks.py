"""Every kind of network that can play: reading one from its file, and evaluating with it."""

import functools
from pathlib import Path

from agents.backgammon import network
from agents.backgammon._evaluators import Evaluator, PlainEvaluator, RefinedEvaluator
from agents.backgammon.kernels.network import Layers
from agents.core.weights import changed_at, load_weights
from agents.td_gammon import network as td_gammon
from agents.td_gammon.evaluator import LogisticEvaluator

Network = Layers | td_gammon.LogisticLayers


def load_network(path: Path | None = None) -> Network:
    """The shipped network, or the one in this file, which may be a TD-Gammon's."""
    path = path or network.SHIPPED
    return _load(path.resolve(), changed_at(path))


def new_evaluator(layers: Network) -> Evaluator:
    if isinstance(layers, td_gammon.LogisticLayers):
        return LogisticEvaluator(layers)
    if isinstance(layers, network.RefinedLayers):
        return RefinedEvaluator(layers)
    return PlainEvaluator(layers)


@functools.lru_cache(maxsize=16)
def _load(path: Path, _changed: int) -> Network:
    weights = load_weights(path)
    if weights.kind != td_gammon.KIND:
        return network.load_layers(path)
    layers = td_gammon.read_layers(weights.arrays)
    network.check_numbers(path, layers)
    return layers
