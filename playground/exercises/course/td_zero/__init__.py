"""TD(0) on a walk through a maze. The code gets each beginning of the walk, to show each update."""

import itertools
import random
from typing import Any

from games.core import Json
from playground.exercises.course.mazes import MazeExercise, random_rows
from playground.exercises.course.updates import (
    Name,
    as_changes,
    changed,
    first_wrong,
    wrong_entry,
)
from playground.exercises.exercise import RIGHT, Difference
from playground.exercises.kits.maze import Maze, Step


class TdZero(MazeExercise):
    name = "td-zero"
    functions = ("learn",)
    kit_files = {
        "python": (
            "exercises/course/td_zero/driver.py",
            "exercises/kits/maze.py",
            "exercises/kits/tables.py",
        )
    }
    answer_type = list[list[tuple[tuple[int], float]]]

    def make_cases(self, chance: random.Random) -> list[Json]:
        shapes = ((1, 3, 1, False), (1, 3, 1, True), (1, 4, 2, True), (2, 3, 4, False))
        cases = [_case(chance, *shape) for shape in (*shapes, (2, 3, 5, True), (3, 3, 7, True))]
        return self.telling_cases(cases, (_case(chance, 3, 3, 7, True) for _ in itertools.count()))

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        lengths = range(1, len(case["walk"]) + 1)
        return [as_changes(_table(case), _learned(case, length, mistake)) for length in lengths]

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        for number, (step, changes) in enumerate(zip(_walk(case), answer, strict=True), 1):
            right, actual = _learned(case, number, mistake), changed(_table(case), changes)
            if step.done and actual[step.after,] == 0:  # As textbooks do, it may zero an end.
                right[step.after,] = 0
            if wrong := first_wrong(right, actual, [(step.square,)]):
                (square,), expected, given = wrong
                before = _learned(case, number - 1, RIGHT)
                target = _target(before, step, case["discount"], RIGHT)
                facts = {"number": number, "old": before[step.square,], "target": target}
                message = "final-step" if step.done else "step"
                message = message if square == step.square else "other"
                facts |= {"other": square, **step._asdict()}
                return Difference((number, square), expected, given, message, facts)
        return None

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        number, square = difference.where if difference else (len(case["walk"]), None)
        walk = _walk(case)[:number]
        before = _learned(case, number - 1 if difference else 0, RIGHT)
        return {
            "rows": case["rows"],
            "values": [[at, value] for (at,), value in before.items()],
            "route": [walk[0].square, *(step.after for step in walk)],
            "square": square,
            "inputs": [
                f"values = {dict(case['values'])}",
                "walk = [  # square, reward, after, done",
                *(f"  {tuple(step)}," for step in walk),
                "]",
                f"learn(values, walk, {case['rate']}, {case['discount']})",
            ],
            "wrong": wrong_entry(f"values[{square}]", difference),
        }


def _walk(case: Json) -> list[Step]:
    return [Step(*step) for step in case["walk"]]


def _table(case: Json) -> dict[Name, float]:
    return {(square,): float(value) for square, value in case["values"]}


def _learned(case: Json, length: int, mistake: str) -> dict[Name, float]:
    """The table after so many steps of the walk."""
    walk, values, rate = _walk(case)[:length], _table(case), case["rate"]
    read = _table(case) if mistake == "old-values" else values
    if mistake == "last-step-as-end" and walk:
        walk[-1] = walk[-1]._replace(done=True)
    if mistake == "end-skipped":
        walk = [step for step in walk if not step.done]
    if mistake == "first-step":
        walk = walk[:1]
    for step in reversed(walk) if mistake == "backwards" else walk:
        name = (step.after if mistake == "wrong-state" else step.square,)
        target = _target(read, step, case["discount"], mistake)
        error = target - values[step.square,]
        match mistake:
            case "flipped-sign":
                values[name] -= rate * error
            case "no-rate":
                values[name] = target
            case "target-as-error":
                values[name] += rate * target
            case "overwritten":
                values[name] = rate * error
            case _:
                values[name] += rate * error
    return values


def _target(values: dict[Name, float], step: Step, discount: float, mistake: str) -> float:
    to_come = 0 if step.done and mistake != "final-state" else values[step.after,]
    match mistake:
        case "no-discount":
            return float(step.reward + to_come)
        case "reward-discounted":
            return discount * (step.reward + to_come)
        case "no-reward":
            return discount * to_come
    return step.reward + discount * to_come


def _case(chance: random.Random, height: int, width: int, length: int, ends: bool) -> Json:
    """A walk of `length` steps, whose last `ends` it or is merely the last that was seen."""
    rows = random_rows(chance, height, width, chance.choice("oG") if height == 1 else "oG")
    maze, walk = Maze(rows), list[Step]()
    for left in reversed(range(length)):
        square = walk[-1].after if walk else maze.start
        steps = [maze.step(square, move) for move in maze.moves(square)]
        if not (fitting := [step for step in steps if step.done == (ends and not left)]):
            return _case(chance, height, width, length, ends)
        walk.append(chance.choice(fitting))
    guesses = chance.sample([guess for guess in range(-8, 9) if guess], len(maze.squares))
    return {
        "function": "learn",
        "rows": rows,
        "values": [list(pair) for pair in zip(maze.squares, guesses, strict=True)],
        "walk": [list(step) for step in walk],
        "rate": chance.choice((0.1, 0.2, 0.4)),
        "discount": chance.choice((0.5, 0.9)),
    }


EXERCISE = TdZero()
