"""Plays the tasks through by the rules. Once a page has the result, it needs no server."""

import functools
from collections.abc import Iterable
from itertools import accumulate

from games.backgammon import BACKGAMMON, Phase, Rules, State
from games.backgammon.kernels import BAR, CHECKERS, OFF
from games.backgammon.position import Side
from games.core import Json
from playground.play.backgammon.course.tasks import TASKS, Checkers, Task
from playground.play.backgammon.descriptor import Backgammon


def states_before(task: Task) -> list[State]:
    """The learner acts in the last."""
    sides = _side(task.white), _side(task.red)
    start = State(Rules(cube=task.has_cube), Phase.ROLL, sides, task.turn, game_number=1)
    return _states(start, task.before)


def right_actions(task: Task) -> list[str]:
    state = states_before(task)[-1]
    return [
        action
        for action in BACKGAMMON.legal_actions(state)
        if _reaches_goal(task, state, BACKGAMMON.apply(state, action))
    ]


@functools.cache
def played_tasks() -> list[Json]:
    """Without their texts, and so the same in every language."""
    return list(map(_played, TASKS))


def _played(task: Task) -> Json:
    states = states_before(task)
    state = states[-1]
    arrows = BACKGAMMON.apply(state, task.solution).last_play if task.has_arrows else None
    return {
        "name": task.name,
        "views": _views(states),
        "legal": Backgammon().legal(state),
        "arrows": arrows or (),
        "marks": task.marks,
        "wants_undo": task.goal == "undo",
        "endings": [
            {"action": action, "views": _views(_states(state, (action, *task.after))[1:])}
            for action in right_actions(task)
        ],
    }


def _reaches_goal(task: Task, before: State, after: State) -> bool:
    match task.goal:
        case "solution":
            solved = BACKGAMMON.apply(before, task.solution)
            return (after.phase, after.sides) == (solved.phase, solved.sides)
        case "hit":
            return after.sides[1][BAR] > 0
        case "bear off":
            return after.sides[0][OFF] > 0
    return task.goal == "any play"


def _side(checkers: Checkers) -> Side:
    on_board = [checkers.get(place, 0) for place in range(1, BAR + 1)]
    return CHECKERS - sum(on_board), *on_board


def _states(start: State, actions: Iterable[str]) -> list[State]:
    return list(accumulate(actions, BACKGAMMON.apply, initial=start))


def _views(states: list[State]) -> list[Json]:
    return list(map(BACKGAMMON.view, states))
