"""Whatever a student's code does, the result is a clear message."""

import math

import pytest

from playground.exercises import process
from playground.exercises.catalog import find_exercise
from playground.exercises.judge import judge
from tests.support.exercises import needs_node, right_solution, runner

MINIMAX = find_exercise("minimax")
IN_PYTHON = "\ndef minimax(position, depth):\n    {}\n".format
IN_JAVASCRIPT = "\nfunction minimax(position, depth) {{\n  {}\n}}\n".format

FAULTS = {
    "python": [
        (IN_PYTHON("return 1 +"), "syntax", 3, "SyntaxError"),
        (IN_PYTHON("x = 1\n\treturn x"), "syntax", 4, "TabError"),
        ("def mini_max(position, depth): pass", "missing", None, ""),
        ("\ndef minimax(position): pass", "parameters", 2, "2 were given"),
        ("\nimport no_such_package", "import", 2, "no_such_package"),
        ("\ninput('Depth? ')", "input", 2, ""),
        ("\nraise SystemExit", "crash", 2, "SystemExit"),
        (IN_PYTHON("return position.is_over()"), "crash", 3, "not callable"),
        (IN_PYTHON("position.is_max = False"), "crash", 3, "AttributeError"),
        (IN_PYTHON("raise ValueError('\\ud800' * 9999)"), "crash", 3, "???"),
        (IN_PYTHON("return minimax(position, depth)"), "recursion", 3, ""),
        (IN_PYTHON("print(position.score())"), "nothing", 2, ""),
        (IN_PYTHON("return position.score(), 'left'"), "not-number", 2, "'left')"),
        (IN_PYTHON("return position.score"), "not-number", 2, "method"),
        (IN_PYTHON("return True"), "not-number", 2, "True"),
        (IN_PYTHON("return float('nan')"), "nan", 2, ""),
        (IN_PYTHON("return -10 ** 400"), "infinite", 2, ""),
    ],
    "javascript": [
        ("function miniMax() {}", "missing", None, ""),
        ("\nnoSuchName();", "crash", 2, "noSuchName"),
        (IN_JAVASCRIPT("return position.is_over;"), "crash", 3, "no is_over"),
        (IN_JAVASCRIPT("throw 'up';"), "crash", None, "up"),
        (IN_JAVASCRIPT("return minimax(position, depth);"), "recursion", 3, ""),
        (IN_JAVASCRIPT("console.log(position.score());"), "nothing", 2, ""),
        (IN_JAVASCRIPT("return String(1);"), "not-number", 2, '"1"'),
        ("async function minimax() {}", "not-number", 1, "Promise"),
        (IN_JAVASCRIPT("return Infinity - Infinity;"), "nan", 2, ""),
        (IN_JAVASCRIPT("return Math.max();"), "infinite", 2, ""),
    ],
}
ENDLESS = {
    "python": [
        (IN_PYTHON("while True: pass"), 3),
        (IN_PYTHON("while True:\n        try: print(depth)\n        except Exception: pass"), 3),
    ],
    "javascript": [(IN_JAVASCRIPT("for (;;) position.children();"), 3)],
}
each_language = pytest.mark.parametrize(
    "language", ["python", pytest.param("javascript", marks=needs_node)]
)


def failure_of(report, language):
    return judge(MINIMAX, 1, report, "en", language)["failure"]


@each_language
def test_a_fault_has_its_kind_and_line(language):
    with runner(MINIMAX, language) as reports:
        for source, kind, line, detail in FAULTS[language]:
            failure = failure_of(reports(source, [1])[0], language)
            assert (failure["kind"], failure["line"]) == (kind, line), source
            assert detail in failure["detail"], source
        for source, line in ENDLESS[language]:
            failure = failure_of(reports(source, [1], seconds=0)[0], language)
            assert (failure["kind"], failure["line"], failure["case"]) == ("timeout", line, 1)


@needs_node
def test_javascript_may_be_written_as_a_module():
    source = right_solution("minimax", "javascript")
    assert "function minimax(" in source
    with runner(MINIMAX, "javascript") as reports:
        for text in (
            source.replace("function minimax(", "\nexport function minimax("),
            source.replace("function minimax(", "\nexport default function minimax("),
            source + "\nexport { minimax };",
            source + "\nmodule.exports = { minimax };",
        ):
            assert failure_of(reports(text, [1])[0], "javascript") is None, text


@each_language
def test_printing_is_kept_for_the_failing_case_and_within_limits(language):
    source = right_solution("minimax", language)
    python = language == "python"
    head = source[source.index("minimax(") :].splitlines()[0]
    flood = "\n    print('ü' * 99999)" if python else "console.log('ü'.repeat(99999));"
    telling = "print('loaded')" + IN_PYTHON("print('asked'); return 0")
    if not python:
        telling = "console.log('loaded');" + IN_JAVASCRIPT("console.log('asked'); return 0;")
    with runner(MINIMAX, language) as reports:
        flooded = reports(source.replace(head, head + flood), [1])[0]
        assert 1000 <= sum(map(len, flooded["printed"])) <= 16_000
        assert failure_of(flooded, language) is None
        assert failure_of(reports(telling, [1])[0], language)["printed"] == "loaded\nasked\n"


@needs_node
def test_node_names_the_line_of_a_syntax_error():
    failure = process.check_solution(MINIMAX, "javascript", IN_JAVASCRIPT("let = = 1;"), "1")[
        "failure"
    ]
    assert (failure["kind"], failure["line"]) == ("syntax", 3)


def test_a_process_that_dies_is_a_crash():
    verdict = process.check_solution(MINIMAX, "python", "import os\nos._exit(0)", "1")
    assert verdict["failure"]["kind"] == "crash"


@pytest.mark.parametrize(
    ("limit", "source"),
    [
        ("_WAITING_SECONDS", "import time\ntime.sleep(999)"),
        ("_SPARE_SECONDS", "sum(range(10**99))"),
    ],
)
def test_a_process_that_hangs_is_ended(monkeypatch, limit, source):
    monkeypatch.setattr(process, "_WAITING_SECONDS", math.inf)
    monkeypatch.setattr(process, limit, 0.05)
    monkeypatch.setattr(MINIMAX, "seconds", 0.05)
    assert process.check_solution(MINIMAX, "python", source, "1")["failure"]["kind"] == "timeout"


def test_time_in_which_the_code_does_not_run_is_not_charged_to_it(monkeypatch):
    monkeypatch.setattr(process, "_SPARE_SECONDS", 1)
    monkeypatch.setattr(MINIMAX, "seconds", 0.3)
    held_up = """
import time
pauses, search = [1.4], minimax
def minimax(position, depth):
    while pauses:
        time.sleep(pauses.pop())
    return search(position, depth)
"""
    source = right_solution("minimax") + held_up
    assert process.check_solution(MINIMAX, "python", source, "1")["failure"] is None
