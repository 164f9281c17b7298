"""A run of KLENT. The web server imports this to check and play weights, so it loads no JAX."""

from collections.abc import Iterator
from pathlib import Path

from agents.core import Agent, Progress
from agents.klent.agent import KlentAgent
from agents.klent.evaluation import score_against
from agents.klent.learner import SelfPlayLearner
from agents.klent.levels import Level
from agents.klent.network import load_network
from agents.klent.recipe import lab_recipe
from agents.lab.experiment import Board, Experiment
from agents.lab.klent.exhibition import AnnotatedExhibition
from agents.lab.klent.step import worked
from agents.lab.klent.testing import trials
from agents.lab.subjects.klent import is_on_a_grid
from games.core import Json

# Slow enough to read the figures on the board.
_TURNS_PER_SECOND = 0.6


class _TrackedLearner(SelfPlayLearner):
    stretch = -1.0, 0.0
    """The fractions of the run between which its latest report was earned."""

    def __iter__(self) -> Iterator[Progress]:
        before = self.fraction
        for report in super().__iter__():
            self.stretch, before = (before, report.fraction), report.fraction
            yield report


class KlentExperiment(Experiment):
    learner: _TrackedLearner

    def __init__(self, values: Json, seed: int) -> None:
        recipe = lab_recipe(values)
        self.learner, self._seed, self._scenes = _TrackedLearner(recipe, seed), seed, 0
        self._trials = trials(recipe.calls)[: 2 if is_on_a_grid(values) else 1]
        self._exhibition = AnnotatedExhibition(
            recipe.game, recipe.settings, _TURNS_PER_SECOND, seed
        )

    def measure(self) -> dict[str, float]:
        metrics: dict[str, float] = {}
        for trial in self._trials:
            if trial.is_due(*self.learner.stretch):
                score = score_against(self.learner.network, trial.opponent, trial.games)
                name = f"against_{trial.opponent}"
                metrics |= {name: score.mean, f"{name}_margin": score.margin or 0}
        return metrics

    def scene(self, seconds: float) -> Json:
        """Moves are drawn from the policy, or every game would be the same."""
        learner, self._scenes = self.learner, self._scenes + 1
        player = KlentAgent(learner.network, Level(temperature=1.0), self._seed + self._scenes)
        about = {"game": learner.recipe.game, "has_q": learner.recipe.method == "klent"}
        return self._exhibition.scene(player, seconds) | about

    def step(self) -> Json:
        example = self.learner.example
        return worked(example, self.learner.recipe) if example else {}

    @classmethod
    def check_weights(cls, path: Path) -> None:
        load_network(path)

    @classmethod
    def board_of(cls, path: Path) -> Board:
        network = load_network(path)
        return Board(network.game, network.settings)

    @classmethod
    def make_agent(cls, path: Path, seed: int) -> Agent:
        return KlentAgent(load_network(path), Level(), seed)
