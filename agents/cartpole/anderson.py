"""Anderson's actor and critic (1986), which find their own features instead of using boxes."""

import numpy as np

from agents.cartpole.balancer import Balancer, PoleRecipe
from agents.cartpole.kernels import networks
from agents.cartpole.kernels.networks import INPUTS, Network
from agents.cartpole.kernels.trial import Trial
from agents.core import Learner
from agents.core.episodes import Arrays
from agents.core.presets import from_preset

KIND = "pole-networks/1"
LAYERS = ("direct", "hidden", "outgoing")

_FIRST_WEIGHT = 0.1
_REPORTS = 150


class Recipe(PoleRecipe, frozen=True, kw_only=True):
    trials: int = 15_000
    hidden_units: int = 5
    actor_rate: float = 1.0
    actor_hidden_rate: float = 0.2
    critic_rate: float = 0.2
    critic_hidden_rate: float = 0.05
    discount: float = 0.9


PRESETS = {"default": Recipe(), "lab": Recipe(), "linear": Recipe(hidden_units=0)}


def layer_shapes(units: int) -> dict[str, tuple[int, ...]]:
    return dict(zip(LAYERS, [(INPUTS,), (units, INPUTS), (units,)], strict=True))


class NetworkLearner(Balancer[Recipe]):
    kind = KIND
    checkpoint_kind = "pole-networks-checkpoint/1"

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed, report_every=-(-recipe.trials // _REPORTS))
        random = np.random.default_rng([seed, 1])
        self.actor, self.critic = (_new_network(recipe.hidden_units, random) for _ in range(2))
        actor_rates = recipe.actor_rate, recipe.actor_hidden_rate
        critic_rates = recipe.critic_rate, recipe.critic_hidden_rate, recipe.discount
        self._rates = networks.Rates(*map(float, actor_rates + critic_rates))

    def _balance(self, trial: Trial) -> int:
        return networks.network_trial(self.actor, self.critic, self._rates, trial)

    def _learned(self) -> Arrays:
        return {
            f"{role}_{layer}": getattr(network, layer)
            for role, network in (("actor", self.actor), ("critic", self.critic))
            for layer in LAYERS
        }


def _new_network(units: int, random: np.random.Generator) -> Network:
    layers = {
        layer: random.uniform(-_FIRST_WEIGHT, _FIRST_WEIGHT, shape)
        for layer, shape in layer_shapes(units).items()
    }
    return Network(**layers, units=np.zeros(units))


def make_learner(*, seed: int, preset: str, minutes: float | None) -> Learner:
    return NetworkLearner(from_preset(PRESETS, preset, minutes), seed)
