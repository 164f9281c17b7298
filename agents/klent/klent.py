"""KLENT (Ota and others, 2026): a network learns a board game by self-play, without any search.

The network gives a policy π and a value Q for each move. Each iteration has two phases:

1. Self-play, with the network frozen. Moves are drawn from the improved policy π′ ∝
   exp((Q + β·log π) / (α + β)), which leans towards high values, but stays near π (weight β)
   and keeps trying other moves (weight α). Each move gets a λ-return G as its target.
2. Fitting. One pass over those moves lowers −Σ π′·log π + (Q − G)², and then they are dropped.

The gradient step is in `fitting`, which needs JAX. The baseline Gumbel AlphaZero differs in two
things: it gets π′ from `gumbel_search`, and learns from each game's result.
"""

import contextlib
import dataclasses
import functools
import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple, cast

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from agents.core.learner import Arrays, BaseLearner
from agents.core.weights import WeightFile, load_weights
from agents.klent.architecture import Parameters, random_parameters
from agents.klent.grid_simulator import MarginSimulator
from agents.klent.gumbel_search import with_search
from agents.klent.network import KIND, Network, is_sound, load_network
from agents.klent.policy import Choice, Choose, Evaluate, Experience, Floats, sample, softmax
from agents.klent.recipe import PRESETS as PRESETS  # The registry looks for them here.
from agents.klent.recipe import TUNINGS, Recipe, missing_extra
from agents.klent.simulator import Integers, Observation, Simulator, States, Symmetry, get_simulator
from games.boards.grid.game import GridGame
from games.core import InputError, Json, get_game
from games.core.shapes import read_value

_OPENING_EXPLORATION = 0.25
_COOLING = 0.6  # of the run
_WARMING_ITERATIONS = 3

_TINY = 1e-30


def improved_policy(
    logits: ArrayLike, q: ArrayLike, alpha: float, beta: float, legal: ArrayLike | None = None
) -> Floats:
    """The π′ that maximises E[Q] − β·KL(π′‖π) + α·H(π′), along the last axis."""
    scores = (np.asarray(q) + beta * np.asarray(logits)) / (alpha + beta)
    return softmax(scores if legal is None else np.where(legal, scores, -np.inf))


def lambda_returns(
    values: Floats, results: Floats, trace_decay: ArrayLike, discount: float = 1
) -> Floats:
    """By step, along the first axis. All are for one seat, so nobody's sign is ever flipped.

    `results` is NaN where the step did not end its game. So are an unfinished game's returns.
    """
    returns, following = np.empty_like(values), np.nan
    for step, decay in reversed(list(enumerate(np.broadcast_to(trace_decay, values.shape)))):
        returns[step] = np.where(np.isnan(results[step]), following, results[step])
        following = discount * ((1 - decay) * values[step] + decay * returns[step])
    return returns


def without_search(
    evaluate: Evaluate, alpha: float, beta: float, random: np.random.Generator
) -> Choose:
    def choose(states: States, observation: Observation) -> Choice:
        logits, q = evaluate(observation)
        policies = improved_policy(logits, q, alpha, beta, observation.legal)
        return Choice(sample(policies, random), policies, logits, q, len(states))

    return choose


class _Step(NamedTuple):
    """One move on each of these `boards`. Values are seat 0's."""

    boards: Integers
    observation: Observation
    chosen: Integers
    policies: Floats
    values: Floats
    results: Floats
    on_policy: NDArray[np.bool_]
    measures: Floats  # for each board: entropy, divergence, and the chosen move's Q
    owners: Floats | None  # by cell, for each game that the move ended


class PlayedMove(NamedTuple):
    state: States
    choice: Choice


class Phase(NamedTuple):
    experience: Experience
    metrics: dict[str, float]
    values: Floats  # by step on the first board, for seat 0
    returns: Floats  # likewise


class SelfPlay:
    """Call `advance` until `is_over`, and then `finish`.

    With `steps`, finished games begin anew until the phase ends there, and unfinished ones are
    dropped, as in the paper. With 0, each board plays one whole game, which suits a short phase.
    With `owner_planes`, as in `Tuning`, each move also gets the owners of its game's last board.
    """

    def __init__(
        self,
        simulator: Simulator,
        boards: int,
        steps: int,
        random: np.random.Generator,
        owner_planes: tuple[int, int] | None = None,
    ) -> None:
        self._simulator, self._count, self._most_steps = simulator, boards, steps
        self._random, self._steps = random, list[_Step]()
        self._boards, self._states = np.arange(boards), simulator.start(boards, random)
        self._owner_planes, self._plies = owner_planes, np.zeros(boards, int)
        self.calls = self._games = 0
        self.first_board: list[PlayedMove] = []

    @property
    def is_over(self) -> bool:
        return not len(self._boards) or 0 < self._most_steps == len(self._steps)

    def advance(self, choose: Choose, exploration: float = 0, opening_moves: int = 0) -> None:
        """`exploration` is the share of moves that are made at random, after a game's opening."""
        simulator, states, rows = self._simulator, self._states, np.arange(len(self._states))
        observation = simulator.observe(states)
        chosen, policies, logits, q, calls = choose(states, observation)
        shares = np.where(
            self._plies[self._boards] < opening_moves, _OPENING_EXPLORATION, exploration
        )
        on_policy = self._random.random(len(states)) >= shares
        if not on_policy.all():
            chosen[~on_policy] = sample(observation.legal[~on_policy].astype(float), self._random)
        if self._boards[0] == 0:
            first = Choice(chosen[[0]], policies[[0]], logits[[0]], q[[0]], calls=1)
            self.first_board.append(PlayedMove(states[[0]], first))
        results = simulator.advance(states, observation.moves[rows, chosen], self._random)
        values, ended = (policies * q).sum(-1) * observation.signs, ~np.isnan(results)
        measures = np.stack([*_entropy_and_divergence(policies, logits), q[rows, chosen]], -1)
        played = chosen, policies, values, results, on_policy, measures
        self._steps.append(_Step(self._boards, observation, *played, self._owners(states[ended])))
        self._plies[self._boards] = (self._plies[self._boards] + 1) * ~ended
        self.calls, self._games = self.calls + calls, self._games + int(ended.sum())
        if self._most_steps:
            states[ended] = simulator.start(int(ended.sum()), self._random)
        elif ended.any():
            self._boards, self._states = self._boards[~ended], states[~ended]

    def finish(self, trace_decay: float, discount: float = 1) -> Phase:
        steps = self._steps
        values, results, decays = np.full((3, len(steps), self._count), np.nan, np.float32)
        for number, step in enumerate(steps):
            values[number, step.boards], results[number, step.boards] = step.values, step.results
            # What follows a random move says nothing about the moves before it.
            decays[number, step.boards] = trace_decay * step.on_policy
        table = lambda_returns(values, results, decays, discount)
        rows = []
        for step, returns in zip(steps, table, strict=True):
            planes, moves, legal, signs = step.observation
            targets = returns[step.boards] * signs
            rows.append((planes, moves, legal, step.policies, step.chosen, targets))
        columns = map(np.concatenate, zip(*rows, strict=True))
        played = Experience._make([*columns, self._owners_by_move()])
        finished = ~np.isnan(played.returns)
        entropy, divergence, q = np.concatenate([step.measures for step in steps]).T
        metrics = {
            "entropy": float(entropy.mean()),
            "divergence": float(divergence.mean()),
            "value_error": float(np.nansum((q - played.returns) ** 2) / max(1, finished.sum())),
            "game_length": float(finished.sum() / max(1, self._games)),
        }
        return Phase(played.rows(finished), metrics, values[:, 0], table[:, 0])

    def _owners(self, states: States) -> Floats | None:
        if not self._owner_planes or not len(states):
            return None
        (own, other), (planes, _, _, signs) = self._owner_planes, self._simulator.observe(states)
        return (planes[..., own].astype(np.float32) - planes[..., other]) * signs[:, None]

    def _owners_by_move(self) -> Floats | None:
        if not self._owner_planes:
            return None
        last, rows = np.zeros((self._count, self._simulator.layout.cells), np.float32), []
        for step in reversed(self._steps):
            if step.owners is not None:
                last[step.boards[~np.isnan(step.results)]] = step.owners
            rows.append(last[step.boards] * step.observation.signs[:, None])
        return np.concatenate(rows[::-1])


def _entropy_and_divergence(policies: Floats, logits: Floats) -> tuple[Floats, Floats]:
    """Of π′, and of π′ from π, in nats."""
    improved, prior = np.log(policies + _TINY), np.log(softmax(logits) + _TINY)
    return -(policies * improved).sum(-1), (policies * (improved - prior)).sum(-1)


def batches(
    experience: Experience, size: int, symmetries: Sequence[Symmetry], random: np.random.Generator
) -> Iterator[Experience]:
    """One shuffled pass, each row in one of the symmetries. The last batch is filled up."""
    order = random.permutation(len(experience.planes))
    for indexes in np.resize(order, (-(-len(order) // size), size)):
        batch = experience.rows(indexes)
        inputs = batch.planes.reshape(size, -1)
        for first, symmetry in enumerate(symmetries):
            share = slice(first, None, len(symmetries))
            inputs[share] = inputs[share][:, symmetry.inputs]
            batch.moves[share] = symmetry.moves[batch.moves[share]]
            if batch.owners is not None:
                planes = batch.planes.shape[-1]
                batch.owners[share] = batch.owners[share][:, symmetry.inputs[::planes] // planes]
        yield batch


class SampleGame(NamedTuple):
    """An iteration's game on the first board, for a lesson. Values and returns are seat 0's."""

    simulator: Simulator
    moves: list[PlayedMove]
    values: Floats
    returns: Floats


def _completed(recipe: Json) -> Json:
    """A stored recipe, with the defaults of the settings that it does not name."""
    with contextlib.suppress(msgspec.ValidationError, InputError):
        whole = msgspec.json.encode(msgspec.convert(recipe, Recipe))
        return recipe | msgspec.json.decode(whole, type=Json)
    return recipe


_Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class _Trained(msgspec.Struct):
    """How far a weight file's run had come."""

    calls: _Count = 0
    seconds: _Count = 0
    iterations: _Count = 0


class KlentLearner(BaseLearner[Recipe]):
    """Raises InputError without JAX, and while iterating if the weights diverge.

    It begins with the weights in `start`, if given. If this recipe made them, it also goes on from
    their place in its schedule, so that a lost checkpoint costs only the optimiser's moments.
    """

    checkpoint_kind = "klent-checkpoint/1"
    unit = "simulator calls"
    counters = {"totals": ("iterations", "calls", "seconds")}

    def __init__(self, recipe: Recipe, seed: int, start: Path | None = None) -> None:
        if missing := missing_extra():
            raise InputError(missing)
        from agents.klent import fitting

        settings = get_game(recipe.game).settings(recipe.settings)
        super().__init__(msgspec.structs.replace(recipe, settings=settings), seed)
        self._fitting = fitting
        self._is_klent = recipe.method == "klent"
        self._objective = fitting.Objective(
            recipe.design,
            recipe.optimiser,
            recipe.masks_illegal,
            self._is_klent,
            recipe.weight_decay,
            recipe.value_weight,
            recipe.owners_weight,
        )
        layout = get_simulator(recipe.game, settings).layout
        parameters = random_parameters(recipe.design, layout, np.random.default_rng(seed))
        self.iterations = self.calls = 0
        self._fit = fitting.begin(self._objective, self._take_up(start) if start else parameters)
        self.sample_game: SampleGame | None = None  # from the latest iteration
        self._latest_metrics: dict[str, float] = {}
        self._unfinished: Iterator[None] | None = None

    @property
    def network(self) -> Network:
        parameters = {name: np.asarray(each) for name, each in self._fit.parameters.items()}
        return Network(self.recipe.game, self.recipe.settings, self.recipe.design, parameters)

    def weights(self) -> WeightFile:
        trained = msgspec.to_builtins(_Trained(self.calls, round(self.seconds), self.iterations))
        return self._weight_file(KIND, self.network.parameters, trained=trained)

    def resume(self, checkpoint: WeightFile) -> None:
        super().resume(dataclasses.replace(checkpoint, recipe=_completed(checkpoint.recipe)))

    def _take_up(self, start: Path) -> Parameters:
        network, recipe = load_network(start), self.recipe
        if (network.game, network.design) != (recipe.game, recipe.design):
            raise InputError("%(path)s has another game or design than this preset", path=start)
        network.simulator(recipe.settings)
        stored = load_weights(start).recipe
        trained = stored.pop("trained", {})
        if _completed(stored) == self._stored_recipe():
            done = read_value(trained, _Trained)
            self.calls, self.seconds, self.iterations = done.calls, done.seconds, done.iterations
        return network.parameters

    def _iteration(self) -> Iterator[None]:
        """Self-play, then fitting. It may pause at each yield, and changes the learner last."""
        recipe, simulator = self.recipe, self._simulator()
        random = np.random.default_rng([self.seed, self.iterations])
        owner_planes = TUNINGS[recipe.game].owner_planes if recipe.design.has_owners else None
        play = SelfPlay(simulator, recipe.boards, recipe.steps, random, owner_planes)
        choose = self._chooser(simulator, random)
        while not play.is_over:
            play.advance(choose, recipe.exploration, recipe.opening_moves)
            yield
        # AlphaZero learns from each game's result.
        phase = play.finish(recipe.trace_decay if self._is_klent else 1, recipe.discount)
        fit, rate = self._fit, self._rate()
        symmetries = simulator.symmetries if recipe.augments else ()
        for batch in batches(phase.experience, recipe.batch, symmetries, random):
            fit = self._fitting.step(self._objective, simulator.layout, fit, batch, rate)
            fit.parameters["stem.bias"].block_until_ready()
            yield
        if not all(is_sound(name, np.asarray(each)) for name, each in fit.parameters.items()):
            raise InputError("the run diverged: choose a lower learning rate")
        self._fit, self._latest_metrics = fit, phase.metrics
        self.iterations, self.calls = self.iterations + 1, self.calls + play.calls
        self.sample_game = SampleGame(simulator, play.first_board, phase.values, phase.returns)

    def _chooser(self, simulator: Simulator, random: np.random.Generator) -> Choose:
        recipe, parameters = self.recipe, self._fit.parameters
        evaluate: Evaluate = functools.partial(
            self._fitting.evaluate, parameters, recipe.design, simulator.layout, recipe.chunk
        )
        if self._fitting.uses_kernels(recipe.design):
            network = dataclasses.replace(self.network, is_rough=True)
            evaluate = functools.partial(network.evaluate, simulator.layout)
        if self._is_klent:
            return without_search(evaluate, self._alpha(), recipe.beta, random)
        return with_search(simulator, evaluate, recipe.simulations, random)

    def _alpha(self) -> float:
        first, last = self.recipe.alpha, self.recipe.last_alpha
        return first if last is None else first + self.fraction * (last - first)

    def _simulator(self) -> Simulator:
        recipe, settings = self.recipe, self._board()
        weight = float(np.interp(self.fraction, (0, 1), recipe.margin_weights))
        if weight and (reward := TUNINGS[recipe.game].reward):
            return MarginSimulator(cast(GridGame, get_game(recipe.game)), settings, reward, weight)
        return get_simulator(recipe.game, settings)

    def _board(self) -> Json:
        """Small boards teach the same shapes for less, and their results come sooner."""
        sizes, early = self.recipe.smaller_sizes, self.fraction / self.recipe.small_share
        visits, since = divmod(self.iterations, self.recipe.small_every)
        if not sizes or (early >= 1 and since):
            return self.recipe.settings
        return {"size": sizes[int(early * len(sizes)) if early < 1 else visits % len(sizes)]}

    def _rate(self) -> float:
        if not self.recipe.cools:
            return self.recipe.rate
        warmth = (self.iterations + 1) / _WARMING_ITERATIONS
        return self.recipe.rate * min(1, warmth, (1 - self.fraction) / _COOLING)

    def _train(self) -> None:
        """An iteration. One of the paper's can take hours, so that pauses for reports."""
        pause_at = time.perf_counter() + 1 if self.recipe.steps else math.inf
        self._unfinished = self._unfinished or self._iteration()
        for _ in self._unfinished:
            if time.perf_counter() > pause_at:
                return
        self._unfinished = None

    def _metrics(self, results: list[None], seconds: float) -> dict[str, float]:
        return self._latest_metrics

    def _pieces_per_report(self) -> int:
        return 1

    def _work_done(self) -> tuple[int, float]:
        return self.calls, self.calls / self.recipe.calls

    def _state(self) -> Arrays:
        return {str(index): each for index, each in enumerate(self._fitting.to_arrays(self._fit))}

    def _restore(self, arrays: Arrays) -> None:
        """JAX's arrays cannot be filled in place."""
        self._fit = self._fitting.from_arrays(self._fit, [arrays[name] for name in self._state()])
        self._unfinished = None
