import contextlib
import copy
import functools
import random

import pytest

from games.core import InputError
from playground.exercises.catalog import NAMES, find_exercise
from playground.exercises.judge import MAX_REPORT_BYTES, judge
from tests.support.exercises import right_solution, runner, solutions

ODD = [None, True, -1, 150, 10**400, 0.5, float("nan"), "x", "\ud800", [], [[]], [7, 7], {}]


@functools.cache
def report_of(name, mistake=None):
    source = solutions(name, "wrong")[mistake] if mistake else right_solution(name)
    with runner(find_exercise(name), "python") as reports:
        return reports(source, [1])[0]


def failure_of(name, mistake):
    return judge(find_exercise(name), 1, report_of(name, mistake))["failure"]


def marked(failure):
    return [node for node in failure["drawing"]["trace"]["nodes"] if "differs" in node]


def test_the_smallest_tree_that_fails_is_drawn_with_both_values():
    failure = failure_of("expectimax", "no-probabilities")
    (node,) = marked(failure)
    trace, at = failure["drawing"]["trace"], failure["drawing"]["at"]
    leaves = [each for each in trace["nodes"] if "probability" in each]
    assert node["kind"] == "chance" and len(leaves) == 2
    expected = sum(leaf["probability"] * leaf["value"] for leaf in leaves)
    actual = sum(leaf["value"] for leaf in leaves) / 2
    assert node["differs"] == pytest.approx({"expected": expected, "actual": actual})
    assert trace["steps"][at]["value"] == pytest.approx(expected)


def test_a_needless_look_is_shown_at_the_cut_in_the_students_own_order():
    failure = failure_of("alpha-beta", "no-pruning/reversed")
    trace, at = failure["drawing"]["trace"], failure["drawing"]["at"]
    assert trace["nodes"].index(marked(failure)[0]) in trace["steps"][at]["skipped"]


def test_sorting_the_moves_is_no_way_round_pruning():
    exercise, seeds = find_exercise("alpha-beta"), range(8)
    source = solutions("alpha-beta", "right")["sorted-by-score"].replace("break", "pass")
    with runner(exercise, "python") as reports:
        verdicts = map(functools.partial(judge, exercise), seeds, reports(source, seeds))
    assert [verdict["is_right"] for verdict in verdicts] == [False] * 8


def test_the_first_count_that_differs_is_marked():
    failure = failure_of("uct", "root-not-counted")
    assert (failure["where"], failure["expected"]) == ([0, "visits"], failure["actual"] + 1)
    assert marked(failure)[0]["parent"] is None


@pytest.mark.parametrize("name", NAMES)
def test_answers_to_other_cases_do_not_pass(name):
    exercise = find_exercise(name)
    assert judge(exercise, 1, report_of(name))["is_right"]
    with contextlib.suppress(InputError):
        assert not judge(exercise, 2, report_of(name))["is_right"]


@pytest.mark.parametrize("name", NAMES)
def test_a_damaged_report_is_judged_or_refused(name):
    exercise, chance, refused = find_exercise(name), random.Random(1), 0
    for _ in range(25):
        answers = list(report_of(name)["answers"])
        owner, key = answers, chance.randrange(len(answers))
        owner[key] = copy.deepcopy(owner[key])
        while isinstance(owner[key], list | dict) and owner[key] and chance.random() < 0.8:
            owner = owner[key]
            key = chance.choice(list(owner) if isinstance(owner, dict) else range(len(owner)))
        owner[key] = chance.choice(ODD)
        try:
            judge(exercise, 1, {"answers": answers})
        except InputError:
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "report",
    [
        None,
        {},
        {"answers": [0]},
        {"answers": [0] * 18},
        {"answers": [0] * 17, "stop": {"kind": "crash"}},
        {"stop": {"kind": "{function}"}},
        {"stop": {"kind": "crash", "line": -1}},
        {"stop": {"kind": "crash"}, "more": "x" * MAX_REPORT_BYTES},
        {"stop": {"kind": "crash"}, "more": functools.reduce(lambda x, _: [x], range(9999), [])},
    ],
    ids=range(9),
)
def test_what_no_kit_reports_is_refused(report):
    with pytest.raises(InputError):
        judge(find_exercise("first-function"), 1, report)


def test_no_text_of_a_report_gets_into_the_markdown():
    report = {"stop": {"kind": "missing", "function": "`[a](b)", "is_loading": True}}
    message = judge(find_exercise("minimax"), 1, report)["failure"]["message"]
    assert message == "Your code needs a function named `minimax`."
