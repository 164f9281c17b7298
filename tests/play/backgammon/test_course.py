"""The course's tasks are sound, and what its texts say of them is true."""

import pytest

from agents.backgammon.hints import Adviser
from games.backgammon import BACKGAMMON
from games.backgammon.position import pips
from playground.play.backgammon.course.playing import right_actions, states_before
from playground.play.backgammon.course.tasks import TASKS
from tests.support.backgammon import after

BY_NAME = {task.name: task for task in TASKS}


def solved(name):
    task = BY_NAME[name]
    return after(states_before(task)[-1], task.solution, *task.after)


@pytest.mark.parametrize("task", TASKS, ids=list(BY_NAME))
def test_a_task_can_be_solved_and_has_a_word_for_every_miss(task):
    state, right = states_before(task)[-1], right_actions(task)
    white, red = state.sides
    assert min(white + red) == 0
    assert not any(white[point] and red[25 - point] for point in range(1, 25))
    assert BACKGAMMON.actor(state) == 0
    assert bool(task.miss) == (len(right) < len(BACKGAMMON.legal_actions(state)))
    if task.goal != "undo":
        assert after(state, task.solution).sides in [after(state, each).sides for each in right]


def test_the_points_are_as_the_course_says():
    results = {name: solved(name).result[:2] for name in ("win", "gammon", "pass")}
    assert results == {"win": (0, 1), "gammon": (0, 2), "pass": (1, 1)}
    cubes = {name: (solved(name).cube, solved(name).cube_owner) for name in ("double", "take")}
    assert cubes == {"double": (2, 1), "take": (2, 0)}
    assert pips(solved("double").sides[0]) < pips(solved("double").sides[1])


def test_the_agent_agrees_with_the_cube_actions():
    hints = {
        name: Adviser(plies=2).hint(states_before(BY_NAME[name])[0])
        for name in ("double", "take", "pass")
    }
    verdicts = [hint["verdict"] for hint in hints.values()]
    assert verdicts == ["double_take", "double_take", "double_pass"]
    assert hints["take"]["chances"]["win"] == pytest.approx(19 / 36, abs=0.01)
