"""Backgammon, one checker and die at a time, in any order that leads to a legal play."""

import dataclasses
import functools
import math
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from agents.envs.encodings.base import Choice, Encoding, Steps
from games.backgammon import Phase, Position, State, legal_plays
from games.backgammon.game import choices, move_action
from games.backgammon.kernels import BAR, CHECKERS, OFF
from games.backgammon.position import Dice, Side, as_plays, dice_to_play
from games.backgammon.state import MAX_CUBE, WIN_SIZES
from games.backgammon.step_graph import Edge, step_graph
from games.core import Json, TurnGame

_STEPS = 6 * BAR
_CUBE_ACTIONS = ("roll", "double", "take", "pass", "beaver")
_INPUTS = 210
_LONGEST_MATCH = 25
# Tesauro's four inputs for a point, by its number of checkers.
_POINT_INPUTS = np.array(
    [(n >= 1, n >= 2, n >= 3, max(0, n - 3) / (CHECKERS - 3)) for n in range(CHECKERS + 1)]
)


class _Roll(NamedTuple):
    graph: list[tuple[Edge, ...]]
    actions: dict[Position, str]  # by result


class BackgammonEncoding(Encoding):
    action_count = _STEPS + len(_CUBE_ACTIONS)

    def __init__(self, game: TurnGame[Any], settings: Json) -> None:
        super().__init__(game, {"cube": False} | settings)
        self.observation_space = spaces.Box(0, 1, (_INPUTS,), np.float32)

    def choices(self, state: State, begun: Steps) -> dict[int, Choice]:
        if state.phase is not Phase.MOVE or state.dice is None:
            return {
                _STEPS + _CUBE_ACTIONS.index(name): Choice(name, name) for name in choices(state)
            }
        roll, found = _roll(state.position, state.dice), {}
        edges = roll.graph[-1]
        for step in begun:
            edges = next(roll.graph[edge[3]] for edge in edges if _number(edge) == step)
        for edge in edges:
            origin, target, die, following = edge
            name = f"{'bar' if origin == BAR else origin}/{target or f'off with a {die}'}"
            action = None if following else roll.actions[_after(state, (*begun, _number(edge)))]
            found[_number(edge)] = Choice(name, action)
        return found

    def observe(self, state: State, begun: Steps, seat: int) -> NDArray[np.float32]:
        sides, length = self.shown(state, begun).sides, state.rules.length
        unused = np.zeros(6)
        for die in dice_to_play(state.dice) if state.dice else ():
            unused[die - 1] += 1
        for step in begun:
            unused[step % 6] -= 1
        away = [max(0, length - state.score[each]) / _LONGEST_MATCH for each in (seat, 1 - seat)]
        others = [
            state.turn == seat,
            math.log(state.cube) / math.log(MAX_CUBE),
            state.cube_owner == seat,
            state.cube_owner == 1 - seat,
            state.phase in (Phase.DOUBLED, Phase.BEAVERED),
            *away,
            state.crawford,
        ]
        parts = *_side_inputs(sides[seat]), *_side_inputs(sides[1 - seat]), unused / 4, others
        return np.concatenate(parts, dtype=np.float32)

    def forced_action(self, state: State) -> str | None:
        if state.phase is Phase.MOVE and state.dice:
            return None if _roll(state.position, state.dice).actions else "move"
        if state.phase is Phase.RESIGNED:
            return "reject"
        return "roll" if choices(state) == ["roll"] else None

    def shown(self, state: State, begun: Steps) -> State:
        if not begun:
            return state
        mover, other = _after(state, begun)
        return dataclasses.replace(state, sides=(other, mover) if state.turn else (mover, other))

    def total_reward(self, state: State) -> float:
        return (
            super().total_reward(state) if state.rules.length else state.score[0] - state.score[1]
        )

    def worst_loss(self, state: State) -> float:
        return 1 if state.rules.length else WIN_SIZES["backgammon"] * state.cube


@functools.lru_cache(maxsize=256)
def _roll(position: Position, dice: Dice) -> _Roll:
    actions = {play.result: move_action(play) for play in legal_plays(position, dice)}
    return _Roll(step_graph(position, dice), actions)


def _number(edge: Edge) -> int:
    origin, _target, die, _following = edge
    return 6 * (origin - 1) + die - 1


def _after(state: State, steps: Steps) -> Position:
    pairs = [[step // 6 + 1, max(OFF, step // 6 - step % 6)] for step in steps]
    plays = np.array([pairs + [[OFF, OFF]] * (4 - len(pairs))], np.int8)
    return as_plays(state.position.board(), plays)[0].result


def _side_inputs(side: Side) -> tuple[Any, Any]:
    return _POINT_INPUTS[list(side[1:BAR])].ravel(), (side[BAR] / CHECKERS, side[OFF] / CHECKERS)
