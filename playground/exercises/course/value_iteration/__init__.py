"""Value iteration in a slippery maze. A sweep may go in any order, in place or not."""

import itertools
import random
from collections.abc import Mapping, Set
from typing import Any, TypedDict

from games.core import Json
from playground.exercises.course.mazes import MazeExercise, random_rows
from playground.exercises.course.updates import wrong_entry
from playground.exercises.exercise import RIGHT, Difference, is_close
from playground.exercises.kits.maze import Maze, Outcome

Values = Mapping[int, float]


class Answer(TypedDict, total=False):
    value: float
    values: list[float]
    """In the order of the maze's squares."""


class ValueIteration(MazeExercise):
    name = "value-iteration"
    functions = ("move_value", "sweep")
    kit_files = {
        "python": (
            "exercises/course/value_iteration/driver.py",
            "exercises/kits/maze.py",
            "exercises/kits/tables.py",
        )
    }
    answer_type = Answer

    def make_cases(self, chance: random.Random) -> list[Json]:
        moves = [_move_case(chance, *size) for size in ((1, 3, "o"), (1, 3, "G"), (2, 3, "oG"))]
        sweeps = [
            _case(chance, random_rows(chance, 1, 3, "o")),
            # Every move is bad here, in whichever order the squares are swept.
            _case(chance, random_rows(chance, 2, 2, "G"), range(-9, -1)),
            _case(chance, random_rows(chance, 2, 3, "oG")),
            _case(chance, random_rows(chance, 3, 4, "oG", walls=2)),
        ]
        more = (
            case
            for _ in itertools.count()
            for case in (
                _move_case(chance, 2, 3, "oG"),
                _case(chance, random_rows(chance, 2, 3, "oG")),
            )
        )
        cases = self.telling_cases(moves + sweeps, more)
        return sorted(cases, key=lambda case: self.functions.index(case["function"]))

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        rule, values = _Rule(case, mistake), dict(case["values"])
        if case["function"] == "move_value":
            return {"value": rule.move_value(values, case["square"], case["move"])}
        return {"values": [rule.square_value(values, square) for square in values]}

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        rule, before = _Rule(case, mistake), dict(case["values"])
        if case["function"] == "move_value":
            square, move = case["square"], case["move"]
            expected = rule.move_value(before, square, move)
            if is_close(expected, answer["value"]):
                return None
            facts = {"square": square, "move": move}
            return Difference((square,), expected, answer["value"], "move", facts)
        after = dict(zip(before, answer["values"], strict=True))
        if (square := rule.first_unexplained(before, after)) is None:
            return None
        message = "unchanged" if after[square] == before[square] else "square"
        message = "end" if rule.maze.is_end(square) else message
        expected = rule.square_value(before, square)
        return Difference((square,), expected, after[square], message, {"square": square})

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        maze, discount = Maze(case["rows"], case["slip"]), case["discount"]
        square = difference.where[0] if difference else case.get("square")
        if case["function"] == "move_value":
            moves, entry = [case["move"]], "move_value(…)"
            call = f"move_value(maze, values, {square}, {case['move']!r}, {discount})"
        else:
            moves, entry = [] if square is None else maze.moves(square), f"values[{square}]"
            call = f"sweep(maze, values, {discount})"
        inputs = [call]
        for move in moves:
            inputs.append(f"maze.outcomes({square}, {move!r}):  # probability, after, reward")
            inputs += [
                f"  ({probability:.4g}, {after}, {reward})"
                for probability, after, reward in maze.outcomes(square or 0, move)
            ]
        return {
            "rows": case["rows"],
            "values": case["values"],
            "square": square,
            "move": case.get("move"),
            "inputs": inputs,
            "wrong": wrong_entry(entry, difference),
        }


class _Rule:
    """The Bellman update, with one mistake or none."""

    def __init__(self, case: Json, mistake: str) -> None:
        self.maze = Maze(case["rows"], case["slip"])
        self._discount, self._mistake = case["discount"], mistake

    def move_value(self, values: Values, square: int, move: str) -> float:
        outcomes = self.maze.outcomes(square, move)
        if self._mistake == "plain-mean":
            outcomes = [each._replace(probability=1 / len(outcomes)) for each in outcomes]
        if self._mistake == "first-outcome":
            outcomes = outcomes[:1]
        return float(sum(self._share(values, square, outcome) for outcome in outcomes))

    def _share(self, values: Values, square: int, outcome: Outcome) -> float:
        (probability, after, reward), discount = outcome, self._discount
        match self._mistake:
            case "plain-sum":
                return float(reward + discount * values[after])
            case "reward-not-weighted":
                return float(reward + probability * discount * values[after])
            case "value-not-weighted":
                return float(probability * reward + discount * values[after])
            case "no-discount":
                discount = 1
            case "reward-discounted":
                reward *= discount
            case "no-reward":
                reward = 0
            case "wrong-state":
                after = square
        return float(probability * (reward + discount * values[after]))

    def square_value(self, values: Values, square: int) -> float:
        worth = [self.move_value(values, square, move) for move in self.maze.moves(square)]
        if not worth:
            return 0.0
        match self._mistake:
            case "mean-of-moves":
                return sum(worth) / len(worth)
            case "starts-at-zero":
                return max(0.0, *worth)
            case "last-move":
                return worth[-1]
        return max(worth)

    def first_unexplained(self, before: Values, after: Values) -> int | None:
        """None if there is an order of the squares in which the update gives `after`."""
        swept: set[int] = set()
        while waiting := [square for square in before if square not in swept]:
            for square in waiting:
                if self._explains(square, before, after, swept):
                    swept.add(square)
            if swept.isdisjoint(waiting):
                # A square may only be waiting for a wrong neighbour, which is the one to show.
                wrong = (at for at in waiting if not self._explains(at, before, after, {*before}))
                return next(wrong, waiting[0])
        return None

    def _explains(self, square: int, before: Values, after: Values, swept: Set[int]) -> bool:
        """Each neighbour that is swept may count with its old value or its new one."""
        around = [self.maze.step(square, move).after for move in self.maze.moves(square)]
        choices = [{before[at], after[at] if at in swept else before[at]} for at in around]
        for chosen in itertools.product(*choices):
            values = {square: before[square], **dict(zip(around, chosen, strict=True))}
            if is_close(self.square_value(values, square), after[square]):
                return True
        return False


def _case(chance: random.Random, rows: list[str], guesses: range = range(-9, 10)) -> Json:
    maze = Maze(rows)
    drawn = chance.sample([guess for guess in guesses if guess], len(maze.squares))
    return {
        "function": "sweep",
        "rows": rows,
        "slip": chance.choice((0.1, 0.2, 0.3)),
        "discount": chance.choice((0.5, 0.8, 0.9)),
        "values": [
            [square, 0 if maze.is_end(square) else guess]
            for square, guess in zip(maze.squares, drawn, strict=True)
        ],
    }


def _move_case(chance: random.Random, height: int, width: int, ends: str) -> Json:
    """A move that can slip."""
    while True:
        maze = Maze(rows := random_rows(chance, height, width, ends))
        if len(moves := maze.moves(maze.start)) > 1:
            asked = {"function": "move_value", "square": maze.start, "move": chance.choice(moves)}
            return _case(chance, rows) | asked


EXERCISE = ValueIteration()
