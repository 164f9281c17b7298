"""The five learning exercises: their kits' rules, their messages, and that right code learns."""

import itertools
import random

import pytest

from agents.cartpole.boxes import box_of
from agents.tabular.grid_world import GridWorld
from games import cartpole
from games.core import InputError
from playground.exercises.catalog import find_exercise
from playground.exercises.course.mazes import random_rows
from playground.exercises.judge import judge
from playground.exercises.kits import pole
from playground.exercises.kits.maze import LARGE_ROWS, Maze
from playground.exercises.process import running_solution
from tests.support.exercises import right_solution, runner, solutions

SHORTEST_ROUTE = 11


def failure_of(name, *changes, source=None):
    exercise, source = find_exercise(name), source or right_solution(name)
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    with runner(exercise, "python") as reports:
        return judge(exercise, 1, reports(source, [1])[0])["failure"]


def ending(name, source=None):
    """The frames of a right solution's ending from a fixed seed, and the terminal's lines."""
    exercise, frames = find_exercise(name), []

    def call(request, _seconds):
        seeded = request | {"seed": 1} if "seed" in request else request
        reply = solution.ask(seeded | {"seconds": 100})
        assert not reply["stop"]
        frames.append(reply["result"])
        return reply["result"]

    with running_solution(exercise, "python", source or right_solution(name)) as solution:
        return frames, list(exercise.perform(call, "en"))


def test_the_kits_maze_is_the_labs():
    chance = random.Random(1)
    for rows in (LARGE_ROWS, *(random_rows(chance, 3, 4, "oG", walls=2) for _ in range(10))):
        maze, world = Maze(rows, slip=0.3), GridWorld(tuple(rows))
        assert (maze.squares, maze.start) == (world.states(), world.start)
        for square in maze.squares:
            assert maze.moves(square) == world.moves(square)
            for move in maze.moves(square):
                outcomes = maze.outcomes(square, move)
                assert max(outcomes)[1:] == world.take(square, move)
                assert sum(each.probability for each in outcomes) == pytest.approx(1)


def test_the_kits_cart_is_the_labs():
    chance, cart, falls = random.Random(1), pole.REST, 0
    for _ in range(1000):
        push = chance.choice((-1, 1))
        theirs = cartpole.advance(cartpole.Cart(*cart), push > 0, False)
        cart = pole.advance(cart, push)
        assert cart == pytest.approx(theirs)
        assert pole.box_of(cart) == box_of(cartpole.Cart(*cart))
        assert pole.has_failed(cart) == cartpole.has_failed(theirs)
        if pole.has_failed(cart):
            cart, falls = (chance.uniform(-2.4, 2.4), 0.0, 0.0, 0.0), falls + 1
    assert falls > 10


@pytest.mark.parametrize(
    ("name", "old", "new", "kind"),
    [
        ("value-iteration", "    return new", "    return list(new.values())", "squares"),
        ("value-iteration", "else 0", "else float('-inf')", "entry"),
        ("td-zero", "values[step.square] +=", "values[step] =", "entries"),
        ("td-zero", "+= rate * (target - values[step.square])", "= [target]", "entry"),
        ("q-learning", "max(moves, key=q[square].get)", "max(q[square].values())", "not-move"),
        ("q-learning", "maze.go(move)", "maze.go(move.upper())", "wall"),
        ("q-learning", "while not done", "while True", "crash"),
        ("q-learning", "while not done", "if not done", "early"),
        ("q-learning", "        square = after", "        maze.go(move)", "after-end"),
        ("n-tuple", "tuple(board[cell]", "(board[cell]", "key"),
        ("n-tuple", "move.board))", "move.board)).board", "not-move"),
        ("actor-critic", "brain.actor[box] +=", "brain.actor =", "entries"),
    ],
)
def test_misuse_gets_a_message_of_its_own(name, old, new, kind):
    failure = failure_of(name, (old, new))
    assert failure["kind"] == kind
    assert failure["line"] and failure["drawing"]["inputs"]


def test_a_changed_copy_is_told_from_an_unchanged_table():
    copying = ("    for step", "    values = dict(values)\n    for step")
    returning = ("values[step.square])", "values[step.square])\n    return values")
    assert failure_of("td-zero", copying, returning)["kind"] == "not-in-place"


def test_a_lost_board_that_is_worth_0_by_chance_is_not_the_only_one():
    exercise = find_exercise("n-tuple")

    def lost(seed):
        cases = exercise.cases(seed)
        return [case for case in cases if case["function"] == "learn" and not case["moves"]]

    changes = ([exercise.solve(case)["changes"] for case in lost(seed)] for seed in range(500))
    assert any(next(found for found in changes if not found[0]))


def test_two_sweeps_are_not_one():
    twice = "\nonce = sweep\nsweep = lambda maze, v, d: once(maze, once(maze, v, d), d)\n"
    failure = failure_of("value-iteration", source=right_solution("value-iteration") + twice)
    assert "no order of the squares" in failure["message"]


def test_the_first_update_that_differs_is_shown():
    failure = failure_of("actor-critic", source=solutions("actor-critic", "wrong")["traces-kept"])
    steps, wrong = failure["drawing"]["steps"], failure["drawing"]["wrong"]
    assert [step["done"] for step in steps] == [False, True, False]
    assert wrong["entry"] in failure["message"] and wrong["expected"] != wrong["actual"]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("value-iteration", {"values": []}),
        ("td-zero", [[[[99], 1]]] * 99),
        ("q-learning", {"counts": [1], "moves": ["up"], "changes": []}),
        ("n-tuple", {"value": 1, "direction": "N", "changes": [[[], 1]]}),
        ("actor-critic", {"value": 1, "changes": [[]] * 99}),
    ],
)
def test_answers_of_another_shape_are_refused_or_wrong(name, answer):
    exercise = find_exercise(name)
    right = [exercise.solve(case) for case in exercise.cases(1)]
    assert judge(exercise, 1, {"answers": right})["is_right"]
    for number in range(len(right)):
        answers = [*right[:number], answer, *right[number + 1 :]]
        try:
            verdict = judge(exercise, 1, {"answers": answers})
        except InputError:
            continue
        assert not verdict["is_right"] or "direction" in right[number]


@pytest.mark.parametrize("name", ["value-iteration", "q-learning"])
def test_values_spread_until_the_arrows_lead_to_the_pill(name):
    frames, lines = ending(name)
    assert len(frames[0]["arrows"]) < 4 and len(frames[-1]["arrows"]) > 15
    route = frames[-1]["route"]
    assert "".join(LARGE_ROWS)[route[-1]] == "o" and len(route) - 1 <= SHORTEST_ROUTE + 2
    assert any("→" in line for line in lines)


def test_td_comes_to_predict_the_points_of_a_walk():
    frames, _lines = ending("td-zero")
    assert frames[-1]["mean"] > 5
    assert frames[-1]["guess"] == pytest.approx(frames[-1]["mean"], abs=1.5)


def test_the_n_tuple_learner_scores_more_and_more(monkeypatch):
    monkeypatch.setattr("playground.exercises.course.n_tuple._REPORTS", 3)
    (*frames, game), lines = ending("n-tuple", solutions("n-tuple", "right")["last-of-equals"])
    scores = list(itertools.chain.from_iterable(frame["scores"] for frame in frames))
    assert sum(scores[-30:]) > 1.5 * sum(scores[:30])
    assert any(str(game[-1][2]) in line for line in lines)


def test_the_pole_comes_to_stand():
    frames, lines = ending("actor-critic")
    assert frames[0]["lengths"][0] < 100
    assert frames[-1]["lengths"][-1] == 60 * pole.STEPS_A_SECOND
    assert "a whole minute" in lines[-1]
