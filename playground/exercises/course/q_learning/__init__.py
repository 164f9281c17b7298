"""Q-learning in a maze. The code makes its own moves, and the judge follows them."""

import itertools
import math
import random
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypedDict

import msgspec

from games.core import Json
from playground.exercises.course.mazes import MazeExercise, random_rows
from playground.exercises.course.updates import (
    Name,
    as_changes,
    changed,
    first_wrong,
    wrong_entry,
)
from playground.exercises.exercise import RIGHT, Difference, is_close
from playground.exercises.kits.maze import MOVES, Maze, Step

Move = Literal["up", "right", "down", "left"]
Table = dict[Name, float]

_CALLS = 600
# A right `choose` strays further than so many standard deviations in 1 of 10 million checks.
_DEVIATIONS = 6
# Random moves are all best ones, and so hide SARSA's target, in fewer than 1 of 2**40 checks.
_LONG_WALK = 80


class Answer(TypedDict, total=False):
    counts: list[Annotated[int, msgspec.Meta(ge=0, le=_CALLS)]]
    """How often `choose` gave each of the four moves."""
    moves: list[Move]
    changes: list[list[tuple[tuple[int, Move], float]]]
    """After each move."""


class QLearning(MazeExercise):
    name = "q-learning"
    functions = ("choose", "learn_walk")
    kit_files = {
        "python": (
            "exercises/course/q_learning/driver.py",
            "exercises/kits/maze.py",
            "exercises/kits/tables.py",
        )
    }
    answer_type = Answer

    def make_cases(self, chance: random.Random) -> list[Json]:
        choices = [
            _choice_case(chance, *each) for each in ((0, 20), (0, 20), (1, 150), (0.3, _CALLS))
        ]
        walks = [
            _first_move_case(chance, ends=True),
            _first_move_case(chance, ends=False),
            _walk_case(chance, random_rows(chance, 2, 2, "G"), 3, 0, highest=-1),
            _walk_case(chance, random_rows(chance, 2, 3, "oG"), 6, 0),
            _walk_case(chance, random_rows(chance, 2, 3, "o"), 8, 0.5),
        ]
        # No dead ends, so there is always a move that is not the best.
        rows = chance.choice((["P...", "....", "...o"], ["G...", "....", "...P"]))
        return [*choices, *walks, _walk_case(chance, rows, _LONG_WALK, 1)]

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        maze, q = Maze(case["rows"]), _table(case)
        if case["function"] == "choose":
            shares = _shares(case, maze, q, maze.start, mistake)
            return {"counts": [round(case["calls"] * share) for share in shares]}
        chance, square = random.Random(case["seed"]), maze.start
        found: Json = {"moves": [], "changes": []}
        for _ in range(case["length"]):
            shares = _shares(case, maze, q, square, RIGHT if mistake == "wall-chosen" else mistake)
            (move,) = chance.choices(list(MOVES), shares)
            step = maze.step(square, move)
            before, q = q, q | chance.choice(_updates(case, maze, q, step, move, mistake))
            found["moves"].append(move)
            found["changes"].append(as_changes(before, q))
            square = maze.start if step.done else step.after
        return found

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        maze = Maze(case["rows"])
        if case["function"] == "choose":
            return _compare_counts(case, maze, answer["counts"], mistake)
        has_explored = False
        for number, (q, step, move, learned) in enumerate(_followed(case, answer), 1):
            facts = {"number": number, "move": move, **step._asdict()}
            best = _best_moves(q, step.square, maze.moves(step.square))
            has_explored |= move not in best
            if has_explored and not case["exploration"] and mistake != "exploration-reversed":
                return Difference((number, step.square, move), best[0], move, "not-best", facts)
            name, updates = (step.square, move), _updates(case, maze, q, step, move, mistake)
            wrongs = [first_wrong(q | update, learned, [name]) for update in updates]
            if all(wrongs) and wrongs[0]:
                entry, expected, actual = wrongs[0]
                to_come = _to_come(case, maze, q, step, move, RIGHT)[0]
                target = float(step.reward + case["discount"] * to_come)
                facts |= {"old": q[name], "best": to_come, "target": target, "entry": _code(entry)}
                message = ("final-step" if step.done else "step") if entry == name else "other"
                return Difference((number, *entry), expected, actual, message, facts)
        if case["length"] == _LONG_WALK and not has_explored and _exploration(case, mistake):
            return Difference((), None, None, "no-exploring", {"length": _LONG_WALK})
        return None

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        maze, q = Maze(case["rows"]), _table(case)
        where = difference.where if difference else ()
        squares, move, wrong = [maze.start], None, None
        if case["function"] == "choose":
            call = f"choose(q, {maze.start}, {maze.moves(maze.start)}, {case['exploration']})"
            wrong = wrong_entry(f"choose(…) == {where[0]!r}", difference) if where else None
        else:
            call = f"learn_walk(maze, q, {case['rate']}, {case['discount']}, {case['exploration']})"
            if difference and where:
                q, step, move, _ = next(
                    itertools.islice(_followed(case, answer), where[0] - 1, None)
                )
                squares = [step.square, step.after]
                is_move = difference.message == "not-best"
                wrong = wrong_entry("maze.go(…)" if is_move else _code(where[1:]), difference)
        inputs = [call]
        for square in squares:
            row = ", ".join(f"{way!r}: {q[square, way]:.7g}" for way in MOVES)
            inputs += [f"q[{square}] = {{{row}}}", f"maze.moves({square}) = {maze.moves(square)}"]
        return {
            "rows": case["rows"],
            "q": [[square, [q[square, way] for way in MOVES]] for square in squares],
            "route": squares,
            "square": where[1] if len(where) > 1 else maze.start,
            "move": move,
            "inputs": inputs,
            "wrong": wrong,
        }


def _code(entry: Name) -> str:
    return f"q[{entry[0]}][{entry[1]!r}]"


def _table(case: Json) -> Table:
    return {
        (square, move): float(value)
        for square, row in case["q"]
        for move, value in zip(MOVES, row, strict=True)
    }


def _followed(case: Json, answer: Answer) -> Iterator[tuple[Table, Step, str, Table]]:
    """Each move, between the student's tables before and after it. Raises ValueError."""
    maze, q = Maze(case["rows"]), _table(case)
    square = maze.start
    for _, move, changes in zip(
        range(case["length"]), answer["moves"], answer["changes"], strict=True
    ):
        step, learned = maze.step(square, move), changed(q, changes)
        yield q, step, move, learned
        q, square = learned, maze.start if step.done else step.after


def _best_moves(q: Table, square: int, moves: list[str]) -> list[str]:
    best = max(q[square, move] for move in moves)
    return [move for move in moves if is_close(q[square, move], best)]


def _exploration(case: Json, mistake: str) -> float:
    exploration: float = case["exploration"]
    return {"never-explores": 0, "exploration-reversed": 1 - exploration}.get(mistake, exploration)


def _shares(case: Json, maze: Maze, q: Table, square: int, mistake: str) -> list[float]:
    """The chance of each of the four moves."""
    moves, exploration = maze.moves(square), _exploration(case, mistake)
    best = _best_moves(q, square, list(MOVES) if mistake == "wall-chosen" else moves)[0]
    if mistake == "best-left-out":
        moves = [move for move in moves if move != best] or moves
    return [
        exploration * (move in moves) / len(moves) + (1 - exploration) * (move == best)
        for move in MOVES
    ]


def _compare_counts(case: Json, maze: Maze, counts: list[int], mistake: str) -> Difference | None:
    calls, shares = case["calls"], _shares(case, maze, _table(case), maze.start, mistake)
    found = sorted(zip(MOVES, shares, counts, strict=True), key=lambda each: each[1] > 0)
    for move, share, count in found:
        if abs(count - calls * share) > _DEVIATIONS * math.sqrt(calls * share * (1 - share)) + 0.5:
            message = "count" if case["exploration"] else "greedy-count"
            message = message if move in maze.moves(maze.start) else "wall-count"
            facts = {"move": move, "calls": calls, "exploration": case["exploration"]}
            return Difference((move,), round(calls * share), count, message, facts)
    return None


def _to_come(case: Json, maze: Maze, q: Table, step: Step, move: str, mistake: str) -> list[float]:
    """What code with this mistake may take the next square to be worth."""
    every = [q[step.after, way] for way in MOVES]
    legal = [q[step.after, way] for way in maze.moves(step.after)]
    if step.done:
        return [max(every) if mistake == "final-state" else 0.0]
    match mistake:
        case "illegal-moves" | "final-state":
            # Only a maximum over the whole row finds anything at an end.
            return [max(every)]
        case "same-move":
            return [q[step.after, move]]
        case "starts-at-zero":
            return [max(0.0, *legal)]
        case "sarsa" if case["exploration"]:
            return legal
    return [max(legal)]


def _updates(case: Json, maze: Maze, q: Table, step: Step, move: str, mistake: str) -> list[Table]:
    """The changes that code with this mistake may make."""
    if step.done and mistake == "end-skipped":
        return [{}]
    discount = 1 if mistake == "no-discount" else case["discount"]
    rate: float = case["rate"]
    rate = {"flipped-sign": -rate, "no-rate": 1}.get(mistake, rate)
    name = (step.after if mistake == "wrong-state" else step.square, move)
    old = 0 if mistake == "target-as-error" else q[name]
    return [
        {name: q[name] + rate * (step.reward + discount * to_come - old)}
        for to_come in _to_come(case, maze, q, step, move, mistake)
    ]


def _walk_case(
    chance: random.Random, rows: list[str], length: int, exploration: float, highest: int = 9
) -> Json:
    """Moves that cannot be made have the highest numbers, as they do after some real learning."""
    maze, q = Maze(rows), []
    for square in maze.squares:
        ranked = chance.sample(list(MOVES), len(MOVES))
        ranked.sort(key=lambda move: move not in maze.moves(square))
        guesses = sorted(chance.sample([each for each in range(-9, highest + 1) if each], 4))
        q.append([square, [guesses[ranked.index(move)] for move in MOVES]])
    return {
        "function": "learn_walk",
        "rows": rows,
        "q": q,
        "length": length,
        "rate": chance.choice((0.1, 0.2, 0.4)),
        "discount": chance.choice((0.5, 0.9)),
        "exploration": exploration,
        "seed": chance.getrandbits(32),
    }


def _first_move_case(chance: random.Random, *, ends: bool) -> Json:
    """One move. Unless it `ends` the walk, every move from the next square is worth less than 0."""
    rows = [chance.choice(("Po", "GP") if ends else ("P.o", "G.P"))]
    return _walk_case(chance, rows, 1, 0, highest=9 if ends else -1)


def _choice_case(chance: random.Random, exploration: float, calls: int) -> Json:
    rows = chance.choice(([".P.", "#o#"], ["#G#", ".P."]))
    case = _walk_case(chance, rows, 0, exploration, highest=chance.choice((-1, 9)))
    return case | {"function": "choose", "calls": calls}


EXERCISE = QLearning()
