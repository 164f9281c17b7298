"""A run of KLENT. The web server imports this to check and play weights, so it loads no JAX."""

import bisect
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from agents.core import Agent, Budget, Decision, Progress
from agents.klent.agent import KlentAgent
from agents.klent.evaluation import score_against
from agents.klent.klent import KlentLearner, SampleGame
from agents.klent.levels import Level
from agents.klent.network import load_network
from agents.klent.policy import softmax
from agents.klent.recipe import Recipe, lab_recipe
from agents.lab.exhibition import Exhibition
from agents.lab.experiment import Board, Experiment
from agents.lab.subjects.klent import is_on_a_grid
from games.core import Json

# Slow enough to read the figures on the board.
_TURNS_PER_SECOND = 0.6

# Go's largest board has 82 moves and Hex's 122. Doubles in backgammon can have thousands.
_MOST_MOVES = 122
_DIGITS = 3

# Every snapshot falls on one of these fractions of a run, and so has its score.
_SNAPSHOTS = (0, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1)

_MOVES_LISTED = 5
_LEAST_PROBABILITY = 1e-38


class _TrackedLearner(KlentLearner):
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
        self._tests = planned_tests(recipe.calls)[: 2 if is_on_a_grid(values) else 1]
        self._exhibition = AnnotatedExhibition(
            recipe.game, recipe.settings, _TURNS_PER_SECOND, seed
        )

    def measure(self) -> dict[str, float]:
        metrics: dict[str, float] = {}
        for test in self._tests:
            if test.is_due(*self.learner.stretch):
                score = score_against(self.learner.network, test.opponent, test.games)
                name = f"against_{test.opponent}"
                metrics |= {name: score.mean, f"{name}_margin": score.margin or 0}
        return metrics

    def scene(self, seconds: float) -> Json:
        """Moves are drawn from the policy, or every game would be the same."""
        learner, self._scenes = self.learner, self._scenes + 1
        player = KlentAgent(learner.network, Level(temperature=1.0), self._seed + self._scenes)
        about = {"game": learner.recipe.game, "has_q": learner.recipe.method == "klent"}
        return self._exhibition.scene(player, seconds) | about

    def step(self) -> Json:
        sample = self.learner.sample_game
        example = find_example(sample) if sample else None
        return _worked_step(example, self.learner.recipe) if example else {}

    @classmethod
    def check_weights(cls, path: Path) -> None:
        load_network(path)

    @classmethod
    def board_of(cls, path: Path) -> Board:
        network = load_network(path)
        return Board(network.game, network.settings)

    @classmethod
    def make_agent(cls, path: Path, seed: int) -> Agent:
        return KlentAgent(load_network(path).for_play(), Level(), seed)


class _Test(NamedTuple):
    """Games against an opponent, at these fractions of a run."""

    opponent: Literal["random", "shipped"]
    games: int
    fractions: tuple[float, ...]

    def is_due(self, before: float, now: float) -> bool:
        return bisect.bisect(self.fractions, now) > bisect.bisect(self.fractions, before)


def planned_tests(calls: int) -> tuple[_Test, _Test]:
    """A longer run affords more tests and larger ones, for the same small share of its time."""
    fractions = tuple(sorted({*_SNAPSHOTS, *_spread(_within(1, calls // 40_000, 40))}))
    return (
        _Test("random", 2 * _within(20, calls // 6000, 100), fractions),
        _Test("shipped", 2 * _within(5, calls // 1500, 40), fractions),
    )


def _spread(count: int) -> tuple[float, ...]:
    """Closer together at first, where most is learned."""
    return tuple((step / count) ** 2 for step in range(count + 1))


def _within(least: int, value: int, most: int) -> int:
    return min(max(least, value), most)


class AnnotatedExhibition(Exhibition):
    """Each position comes with what the network thinks of its moves.

    A turn's `moves` are those of the position that it leads to: action, policy and Q. `next` is
    the one that the following turn plays.
    """

    _planned: Decision

    def _choose(self, agent: Agent) -> str:
        return self._planned.action

    def _take_turn(self, agent: Agent) -> Json:
        turn = super()._take_turn(agent)
        if self._rules.actor(self._state) is None:
            return turn | {"moves": [], "next": None}
        self._planned = agent.decide(self._state, Budget())
        ranked = sorted(self._planned.candidates, key=lambda each: -each.details["policy"])
        moves = [
            (each.action, round(each.details["policy"], _DIGITS), round(each.details["q"], _DIGITS))
            for each in ranked[:_MOST_MOVES]
        ]
        return turn | {"moves": moves, "next": self._planned.action}


class Example(NamedTuple):
    """One real move of self-play. Values are the mover's, also those of the next step."""

    view: Json
    actions: list[str]  # the moves; in checkers and backgammon, the next parts of one
    policy: list[float]  # π
    q: list[float]
    improved: list[float]  # π′, which is the search's in Gumbel AlphaZero
    chosen: int  # an index into these four
    value: float  # Σ π′·Q
    next_value: float
    next_return: float
    target: float  # the λ-return G: (1 − λ)·next_value + λ·next_return


def find_example(sample: SampleGame) -> Example | None:
    """The move with the largest change of policy in a game's first two thirds."""
    simulator, game, values, returns = sample
    changes = [np.abs(choice.policies - softmax(choice.logits)).sum() for _, choice in game]
    steps = [step for step in range(2 * len(game) // 3) if not np.isnan(returns[step + 1])]
    if not steps:
        return None
    step = max(steps, key=lambda step: (game[step].choice.policies.max() < 1, changes[step]))
    states, choice = game[step]
    view, actions = simulator.describe(states)
    sign, count = float(simulator.observe(states).signs[0]), len(actions)
    policy, q, improved = (
        each[0, :count].tolist() for each in (softmax(choice.logits), choice.q, choice.policies)
    )
    numbers = (*values[step : step + 2], returns[step + 1], returns[step])
    value, next_value, next_return, target = (sign * float(each) for each in numbers)
    chosen = int(choice.chosen[0])
    return Example(
        view, actions, policy, q, improved, chosen, value, next_value, next_return, target
    )


def _worked_step(example: Example, recipe: Recipe) -> Json:
    columns = example.actions, example.policy, example.q, example.improved
    moves = [
        {"action": action, "policy": policy, "q": q, "improved": improved, "played": False}
        for action, policy, q, improved in zip(*columns, strict=True)
    ]
    moves[example.chosen]["played"] = True
    ranked = [moves[index] for index in np.argsort(-np.array(example.improved), kind="stable")]
    step = {
        "game": recipe.game,
        "view": example.view,
        "moves": moves,
        "listed": [move for at, move in enumerate(ranked) if at < _MOVES_LISTED or move["played"]],
        "played": moves[example.chosen],
        "next_value": example.next_value,
        "next_return": example.next_return,
        "target": example.target,
        "error": example.target - example.q[example.chosen],
        "rest_of_decay": 1 - recipe.trace_decay,
    }
    return step | _improvement(example, recipe) if recipe.method == "klent" else step


def _improvement(example: Example, recipe: Recipe) -> Json:
    """π′ of the move that was played is exp(`score` − `log_total`)."""
    logs = np.log(np.maximum(example.policy, _LEAST_PROBABILITY))
    scores = (np.array(example.q) + recipe.beta * logs) / (recipe.alpha + recipe.beta)
    return {
        "log_policy": float(logs[example.chosen]),
        "score": float(scores[example.chosen]),
        "log_total": float(np.logaddexp.reduce(scores)),
    }
