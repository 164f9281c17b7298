"""Simulators of games whose moves have several steps, or that have dice. These run in Python.

A network chooses such a move step by step, so its player acts several times running.
"""

import itertools
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.klent.simulator import Integers, Layout, Observation, States, Steps, Symmetry
from games.core import CHANCE, Json, TurnGame


class PartialMove(NamedTuple):
    """A state of the game, and the steps chosen so far in its player's move."""

    state: Any
    begun: Steps
    options: Mapping[str, Steps]  # the legal actions that begin so

    def next_steps(self) -> list[int]:
        return sorted({steps[len(self.begun)] for steps in self.options.values()})


class StepSimulator(ABC):
    """Serves any turn game for two, given its actions' steps and a network's inputs."""

    layout: Layout
    most_moves: int
    symmetries: Sequence[Symmetry] = ()

    def __init__(self, rules: TurnGame[Any], settings: Json) -> None:
        self._rules, self._settings = rules, settings

    @abstractmethod
    def action_steps(self, state: Any) -> Mapping[str, Steps]:
        """None may be the start of another. An action without steps is taken unasked."""

    @abstractmethod
    def fill_planes(self, partial: PartialMove, planes: NDArray[np.uint8]) -> None:
        """Fill in what the mover sees, by cell and plane."""

    @abstractmethod
    def step_name(self, state: Any, step: int) -> str: ...

    def start(self, count: int, random: np.random.Generator) -> States:
        opening = self._rules.start(self._settings)
        return _packed([self._next_choice(opening, random) for _ in range(count)])

    def observe(self, states: States) -> Observation:
        planes = np.zeros((len(states), self.layout.cells, self.layout.planes), np.uint8)
        moves = np.full((len(states), self.most_moves), -1, np.int16)
        for row, partial in enumerate(states):
            steps = partial.next_steps()
            moves[row, : len(steps)] = steps
            self.fill_planes(partial, planes[row])
        signs = [-1 if self._rules.actor(partial.state) else 1 for partial in states]
        return Observation(planes, np.maximum(moves, 0), moves >= 0, np.array(signs, np.float32))

    def advance(
        self, states: States, moves: Integers, random: np.random.Generator
    ) -> NDArray[np.float32]:
        results = np.full(len(states), np.nan, np.float32)
        for row, step in enumerate(moves.tolist()):
            partial = _narrowed(states[row], (*states[row].begun, step))
            if partial.begun in partial.options.values():
                state = self._rules.apply(partial.state, next(iter(partial.options)))
                partial = self._next_choice(state, random)
            if outcome := self._rules.outcome(partial.state):
                results[row] = 0 if outcome.winner is None else 1 - 2 * outcome.winner
            states[row] = partial
        return results

    def load(self, state: Any, begun: Sequence[Steps]) -> States:
        whole = PartialMove(state, (), self.action_steps(state))
        return _packed([_narrowed(whole, each) for each in begun])

    def describe(self, states: States) -> tuple[Json, list[str]]:
        state, steps = states[0].state, states[0].next_steps()
        return self._rules.view(state), [self.step_name(state, step) for step in steps]

    def _next_choice(self, state: Any, random: np.random.Generator) -> PartialMove:
        """Goes past chance, and past the actions that the network has no say in."""
        rules = self._rules
        while (actor := rules.actor(state)) is not None:
            if actor == CHANCE:
                outcomes, weights = zip(*rules.chance_outcomes(state), strict=True)
                drawn = np.searchsorted(np.cumsum(weights), random.integers(sum(weights)), "right")
                state = rules.apply(state, outcomes[drawn])
            elif () in (options := self.action_steps(state)).values():
                state = rules.apply(state, next(iter(options)))
            else:
                return PartialMove(state, (), options)
        return PartialMove(state, (), {})


def _narrowed(partial: PartialMove, begun: Steps) -> PartialMove:
    options = {name: each for name, each in partial.options.items() if each[: len(begun)] == begun}
    return PartialMove(partial.state, begun, options)


def _packed(partials: list[PartialMove]) -> States:
    return np.fromiter(partials, object, len(partials))


class CheckersSimulator(StepSimulator):
    """A step is a square and one of four directions, with the mover's men playing down."""

    layout, most_moves = Layout(rows=8, columns=8, planes=7, kinds=4, extras=0), 48
    _CELLS = np.array([2 * square + 1 - square // 4 % 2 for square in range(32)])

    def action_steps(self, state: Any) -> Mapping[str, Steps]:
        def steps_of(action: str) -> Steps:
            path = self._cells(state)[[int(square) - 1 for square in re.split("[-x]", action)]]
            return tuple(
                4 * origin + 2 * (target < origin) + (target % 8 > origin % 8)
                for origin, target in itertools.pairwise(path.tolist())
            )

        return {action: steps_of(action) for action in self._rules.legal_actions(state)}

    def fill_planes(self, partial: PartialMove, planes: NDArray[np.uint8]) -> None:
        pieces = ".wWbB" if partial.state.plies % 2 else ".bBwW"
        cells = self._rules.view(partial.state)["cells"]
        planes[self._cells(partial.state), [pieces.index(each) for each in cells]] = 1
        planes[[step // 4 for step in partial.begun], 5] = 1
        planes[:, 6] = 1

    def step_name(self, state: Any, step: int) -> str:
        square = self._cells(state).tolist().index(step // 4) + 1
        return f"{square} {('↗↖↘↙' if state.plies % 2 == 0 else '↙↘↖↗')[step % 4]}"

    def _cells(self, state: Any) -> Integers:
        return 63 - self._CELLS if state.plies % 2 else self._CELLS


class BackgammonSimulator(StepSimulator):
    """A step is a place and a distance. It learns to win, and knows no gammons and no cube."""

    layout, most_moves = Layout(rows=1, columns=26, planes=19, kinds=6, extras=0), 32

    def action_steps(self, state: Any) -> Mapping[str, Steps]:
        from games.backgammon.game import move_action
        from games.backgammon.position import legal_plays

        if state.phase == "move" and (plays := legal_plays(state.position, state.dice)):
            return {
                move_action(play): tuple(
                    6 * origin + origin - target - 1 for origin, target, _ in play.steps
                )
                for play in plays
            }
        actions = self._rules.legal_actions(state)
        return {"reject" if "reject" in actions else action: () for action in actions[:1]}

    def fill_planes(self, partial: PartialMove, planes: NDArray[np.uint8]) -> None:
        own, other = map(np.array, partial.state.position)
        for origin, kind in (divmod(step, 6) for step in partial.begun):
            target = origin - kind - 1
            own[origin], own[target] = own[origin] - 1, own[target] + 1
            if target and other[25 - target]:
                other[25 - target], other[25] = 0, other[25] + 1
        levels = np.array([1, 2, 3, 4, 7, 11])
        planes[:, :6], planes[:, 6:12] = own[:, None] >= levels, other[::-1, None] >= levels
        planes[:, [11 + die for die in partial.state.dice]] = 1
        planes[:, 18] = len(partial.begun) % 2

    def step_name(self, state: Any, step: int) -> str:
        origin, kind = divmod(step, 6)
        return f"{'bar' if origin == 25 else origin}/{origin - kind - 1 or 'off'}"
