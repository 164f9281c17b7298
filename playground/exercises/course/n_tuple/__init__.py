"""TD(0) on the afterstates of 2048, with a small n-tuple network."""

import itertools
import random
from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypedDict

from games.core import Json
from playground.bots.kits import twenty48
from playground.exercises.course.updates import (
    LearningExercise,
    Name,
    as_changes,
    changed,
    first_wrong,
    training,
    wrong_entry,
)
from playground.exercises.exercise import RIGHT, Difference, is_close

Weights = dict[Name, float]
"""By a tuple's number in the network, followed by its tiles."""

# They do not overlap, so that a picture can show them all. One is read against the numbering.
_SHAPES = ((0, 1, 2), (12, 8, 4), (10, 11, 14, 15), (3, 7))
_REPORTS, _FRAMES_A_REPORT, _PLAYING_SECONDS = 8, 25, 10


class Answer(TypedDict, total=False):
    value: float
    direction: Literal["N", "E", "S", "W"]
    changes: list[tuple[tuple[int, ...], float]]


class NTuple(LearningExercise):
    name = "n-tuple"
    functions = ("value", "best_move", "learn")
    kit_files = {
        "python": (
            "exercises/course/n_tuple/driver.py",
            "bots/kits/twenty48.py",
            "exercises/kits/tables.py",
        )
    }
    answer_type = Answer
    failure_view = "exercises/learning/tuples-failure.js"
    ending = "exercises/learning/tuples-ending.js"

    def make_cases(self, chance: random.Random) -> list[Json]:
        cases = [
            *(_case(chance, "value", tuples) for tuples in (1, 2, 4)),
            *(_choice_case(chance, tuples) for tuples in (1, 2, 3)),
            *(_learning_case(chance, tuples) for tuples in (1, 2)),
            _case(chance, "learn", 2, is_over=True),
            *(_case(chance, "learn", tuples) for tuples in (3, 4)),
        ]
        more = (
            case
            for is_over in itertools.cycle((False, True))
            for case in (_case(chance, "learn", 4, is_over=is_over), _choice_case(chance, 3))
        )
        cases = self.telling_cases(cases, more)
        return sorted(cases, key=lambda case: self.functions.index(case["function"]))

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        if case["function"] == "value":
            return {"value": _value(case, _weights(case), case["board"], mistake)}
        if case["function"] == "best_move":
            worth = _worth(case, mistake)
            return {"direction": max(worth, key=worth.__getitem__)}
        return {"changes": as_changes(_weights(case), _learned(case, mistake))}

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        weights = _weights(case)
        value = _value(case, weights, case["board"], mistake)
        if case["function"] == "value":
            is_right = is_close(value, answer["value"])
            return None if is_right else Difference((), value, answer["value"], "value")
        if case["function"] == "best_move":
            worth, chosen = _worth(case, mistake), answer["direction"]
            best = max(worth, key=worth.__getitem__)
            facts = {"best": worth[best], "chosen": worth[chosen]}
            is_right = is_close(worth[best], worth[chosen])
            return None if is_right else Difference((), best, chosen, "move", facts)
        own, actual = _names(case, case["board"]), changed(weights, answer["changes"])
        if not (wrong := first_wrong(_learned(case, mistake), actual, own)):
            return None
        name, expected, given = wrong
        target = _target(case, weights, mistake)
        terms = {"value": value, "target": target, "error": target - value}
        terms["old"] = weights.get(name, 0.0)
        message = ("step" if case["moves"] else "final-step") if name in own else "other"
        return Difference(name, expected, given, message, {**terms, "entry": _code(name)})

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        function, weights = case["function"], _weights(case)
        boards = [] if function == "best_move" else [("board", case["board"])]
        for direction, board, points in case["moves"]:
            label = repr(direction) if function == "best_move" else "move.board"
            boards.append((f"{label}, +{points}", board))
        calls = {
            "value": "value(network, board)",
            "best_move": "best_move(network, moves)",
            "learn": f"learn(network, board, {'move' if case['moves'] else None}, {case['rate']})",
        }
        where = difference.where if difference else ()
        return {
            "tuples": [cells for cells, _entries in case["network"]],
            "boards": [
                {
                    "label": label,
                    "cells": board,
                    "entries": [
                        [_code(name), weights.get(name, 0.0)] for name in _names(case, board)
                    ],
                }
                for label, board in boards
            ],
            "inputs": [
                "network = [",
                *(
                    f"  ({tuple(cells)}, {_letter(number)}),"
                    for number, (cells, _entries) in enumerate(case["network"])
                ),
                "]",
                calls[function],
            ],
            "wrong": wrong_entry(_code(where) if where else f"{function}(…)", difference),
        }

    def draw_board_as_text(self, drawing: Json, language: str) -> list[str]:
        letters = {
            cell: _letter(number)
            for number, cells in enumerate(drawing["tuples"])
            for cell in cells
        }
        lines = []
        for board in drawing["boards"]:
            entries = [f"{name} = {weight:g}" for name, weight in board["entries"]]
            beside = itertools.zip_longest(_rows(board["cells"], letters), entries, fillvalue="")
            lines += ["", board["label"], *(f"{row}    {entry}".rstrip() for row, entry in beside)]
        return lines[1:]

    def perform(self, call: Any, language: str) -> Iterator[str]:
        texts, frames, games = self.texts(language), training(call), 0
        for _ in range(_REPORTS):
            batch = itertools.islice(frames, _FRAMES_A_REPORT)
            scores = [score for frame in batch for score in frame["scores"]]
            games, mean = games + len(scores), sum(scores) // max(1, len(scores))
            line = texts.say("progress", language, games=f"{games:4}", mean=f"{mean:5}")
            yield f"{line} {'#' * min(mean // 400, 35)}"
        _direction, cells, score = call({"call": "play"}, _PLAYING_SECONDS)[-1]
        yield from ("", texts.say("played", language, score=score), *_rows(cells, {}))


def _rows(cells: Sequence[int], letters: dict[int, str]) -> list[str]:
    tiles = [f"{tile or '.':>5}{letters.get(cell, ' ')}" for cell, tile in enumerate(cells)]
    return ["".join(tiles[at : at + 4]) for at in range(0, 16, 4)]


def _letter(number: int) -> str:
    return "ABCD"[number]


def _code(name: Name) -> str:
    return f"{_letter(name[0])}[{tuple(name[1:])}]"


def _weights(case: Json) -> Weights:
    return {
        (number, *tiles): float(weight)
        for number, (_cells, entries) in enumerate(case["network"])
        for tiles, weight in entries
    }


def _names(case: Json, board: Sequence[int], mistake: str = RIGHT) -> list[Name]:
    """The entries that make up a board's value."""
    read = range(16) if mistake == "cells-as-key" else board
    return [
        (number, *(read[cell] for cell in cells))
        for number, (cells, _entries) in enumerate(case["network"])
    ]


def _value(case: Json, weights: Weights, board: Sequence[int], mistake: str) -> float:
    found = [weights.get(name, 0.0) for name in _names(case, board, mistake)]
    if mistake == "first-tuple":
        return found[0]
    return sum(found) / (len(found) if mistake == "mean-of-tuples" else 1)


def _worth(case: Json, mistake: str) -> dict[str, float]:
    weights = _weights(case)
    return {
        direction: points * (mistake != "chosen-without-points")
        + _value(case, weights, board, mistake) * (mistake != "chosen-without-value")
        for direction, board, points in case["moves"]
    }


def _target(case: Json, weights: Weights, mistake: str) -> float:
    if not case["moves"]:
        return 0.0
    _direction, board, points = case["moves"][0]
    return float(points * (mistake != "no-reward") + _value(case, weights, board, mistake))


def _learned(case: Json, mistake: str) -> Weights:
    weights, board = _weights(case), case["board"]
    if mistake == "end-skipped" and not case["moves"]:
        return weights
    target, value = _target(case, weights, mistake), _value(case, weights, board, mistake)
    is_next = mistake == "wrong-state" and case["moves"]
    names = _names(case, case["moves"][0][1] if is_next else board, mistake)
    rate = case["rate"] / (1 if mistake == "rate-not-shared" else len(names))
    for name in names:
        old = weights.get(name, 0.0)
        match mistake:
            case "error-again":
                value = _value(case, weights, board, mistake)
            case "own-error":
                value = old
        step = rate * (value - target if mistake == "flipped-sign" else target - value)
        weights[name] = step if mistake == "overwritten" else old + step
    return weights


def _slides(board: Sequence[int]) -> list[Any]:
    moves = twenty48.moves([board[at : at + 4] for at in range(0, 16, 4)])
    return [[direction, [*sum(rows, ())], points] for direction, rows, points in moves]


def _afterstate(chance: random.Random, is_over: bool) -> tuple[list[int], list[Any]]:
    """A board that has just slid to the left, and the moves after its new tile."""
    if is_over:
        # Neighbours differ, and no tile can merge with the new one.
        board = [
            chance.choice((8, 32) if (cell + cell // 4) % 2 else (16, 64)) for cell in range(16)
        ]
        board[chance.choice((3, 7, 11, 15))] = 0
        return board, []
    while True:
        tiles = chance.choices((0, 2, 4, 8, 16, 32), (5, 3, 3, 2, 2, 1), k=16)
        rows = twenty48.slide([tiles[at : at + 4] for at in range(0, 16, 4)], "W").board
        board = [*sum(rows, ())]
        if empty := [cell for cell, tile in enumerate(board) if not tile]:
            cell = chance.choice(empty)
            moves = _slides([*board[:cell], 2, *board[cell + 1 :]])
            # The move that is learned from scores, and changes the tiles of the first two tuples.
            _direction, after, points = max(moves, key=lambda move: move[2], default=(0, board, 0))
            if points and all(any(after[at] != board[at] for at in cells) for cells in _SHAPES[:2]):
                return board, moves


def _case(chance: random.Random, function: str, tuples: int, *, is_over: bool = False) -> Json:
    board, moves = _afterstate(chance, is_over)
    if function != "best_move":
        moves = [] if function == "value" else sorted(moves, key=lambda move: -move[2])[:1]
    # The table of the fourth tuple is empty, as all are when learning begins.
    network = []
    for number, cells in enumerate(_SHAPES[:tuples]):
        boards = [board, *(move[1] for move in moves)] if number < 3 else []
        keys = dict.fromkeys(tuple(each[cell] for cell in cells) for each in boards)
        weights = chance.sample([weight for weight in range(-20, 31) if weight], len(keys))
        network.append(
            [list(cells), [[list(key), weight] for key, weight in zip(keys, weights, strict=True)]]
        )
    rate = chance.choice((0.1, 0.2, 0.5))
    return {"function": function, "network": network, "board": board, "moves": moves, "rate": rate}


def _learning_case(chance: random.Random, tuples: int) -> Json:
    """Its error is not 0, so that a wrong step shows in a small network first."""
    while True:
        case = _case(chance, "learn", tuples)
        if _learned(case, RIGHT) != _weights(case):
            return case


def _choice_case(chance: random.Random, tuples: int) -> Json:
    """However ties are broken, a choice by points alone, or else by values alone, is wrong.

    With two tuples every move is worth less than 0, which a search that starts at 0 gets wrong.
    """
    while True:
        case = _case(chance, "best_move", tuples)
        if tuples == 2:
            for entry in case["network"][0][1]:
                entry[1] -= 200
        best = _best_directions(case, RIGHT)
        mistake = "chosen-without-value" if tuples == 1 else "chosen-without-points"
        if best.isdisjoint(_best_directions(case, mistake)):
            return case


def _best_directions(case: Json, mistake: str) -> set[str]:
    worth = _worth(case, mistake)
    return {direction for direction in worth if worth[direction] == max(worth.values())}


EXERCISE = NTuple()
