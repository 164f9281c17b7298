import itertools
import json
import subprocess
import sys

import pytest

from playground.exercises.catalog import NAMES, find_exercise
from playground.exercises.endings import EndingStopped, ending_lines
from tests.support.command import playground
from tests.support.exercises import needs_node, right_solution, solutions
from tests.support.server import ROOT


def test_the_list_has_the_course_in_order():
    listed = json.loads(playground("exercise", "list", "--json").stdout)["exercises"]
    assert tuple(each["name"] for each in listed) == NAMES
    assert "Zähle die leeren Felder" in playground("exercise", "list", "--language", "de").stdout


def test_a_starter_holds_its_statement_and_is_wrong(tmp_path):
    file = tmp_path / "my minimax.py"
    file.write_text(playground("exercise", "start", "minimax").stdout, "utf-8")
    assert "# Write `minimax(position, depth)`" in file.read_text("utf-8")
    done = playground("exercise", "check", "minimax", file)
    assert done.returncode == 1
    assert "<-- yours" in done.stdout and "No looking ahead" in done.stdout
    assert "Hint 2 of 3" in playground("exercise", "hint", "minimax", 2).stdout


@needs_node
def test_javascript_is_known_by_its_suffix(tmp_path):
    file = tmp_path / "mine.js"
    file.write_text(solutions("expectimax", "wrong", "javascript")["no-probabilities"])
    done = playground("exercise", "check", "expectimax", file, "--json", "--language", "de")
    assert done.returncode == 1
    mistake = json.loads(done.stdout)["failure"]["mistake"]
    assert mistake["title"] == "Mittelwert ohne Wahrscheinlichkeiten"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_file_as_windows_saves_it_passes(encoding):
    source = "# Zählt die Größe – für „alle“\n" + right_solution("first-function").replace(
        "count ", "zähler "
    )
    saved = (
        source.replace("return count", "return zähler").replace("    ", "\t").replace("\n", "\r\n")
    )
    done = playground("exercise", "check", "first-function", "-", stdin=saved.encode(encoding))
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, "Right: all 17 cases pass.")


@pytest.mark.parametrize(
    ("arguments", "typed", "cause"),
    [
        (["start", "minmax"], b"", "there are first-function, "),
        (["start", "uct", "--javascript"], b"", "Python only"),
        (["hint", "uct", "9"], b"", "only 3 hints"),
        (["check", "uct", "nowhere.py"], b"", "cannot read nowhere.py"),
        (["check", "uct", "-"], b"#" * 200_001, "larger than 200 kB"),
        (["check", "uct", "-"], b"PK\3\4\0\0\0\0", "not text"),
        (["check", "uct", "-", "--bot", "README.md"], b"", "exists already"),
    ],
    ids=range(7),
)
def test_bad_input_gets_one_line(arguments, typed, cause):
    done = playground("exercise", *arguments, stdin=typed)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_saved_bot_plays_in_the_arena(tmp_path):
    source = solutions("minimax", "right")["two-functions"].encode()  # It has its own `choose`.
    bot = tmp_path / "bot.py"
    assert (
        playground("exercise", "check", "minimax", "-", "--bot", bot, stdin=source).returncode == 0
    )
    played = playground("arena", "connect-four", bot, "random", "--games", 1, "--json")
    assert json.loads(played.stdout)["wins"] == 1


@pytest.mark.parametrize(
    ("name", "language", "told"),
    [
        ("evaluation", "python", "128 after"),
        ("expectimax", "python", "128 after"),
        ("uct", "python", "the level Casual"),
        pytest.param("first-function", "javascript", "128 after", marks=needs_node),
        pytest.param("expectimax", "javascript", "128 after", marks=needs_node),
        pytest.param("alpha-beta", "javascript", "beat the level Casual", marks=needs_node),
    ],
)
def test_a_solution_plays_a_real_game(name, language, told):
    lines = ending_lines(find_exercise(name), language, right_solution(name, language), "en", 1)
    (first,) = itertools.islice(lines, 1)
    lines.close()
    assert told in first


def test_code_that_fails_only_in_the_real_game_is_told_so():
    with pytest.raises(EndingStopped, match="In the real game"):
        list(ending_lines(find_exercise("evaluation"), "python", "evaluate = None", "en", 1))


def test_checking_loads_neither_django_nor_numba():
    script = (
        "import sys; from playground.cli import app\n"
        "from playground.exercises.catalog import all_exercises\n"
        "for each in all_exercises(): each.cases(0)\n"
        "app(['exercise', 'check', 'minimax', '-'], standalone_mode=False)\n"
        "import playground.exercises.endings\n"
        "print({'django', 'numba'} & set(sys.modules))"
    )
    typed = b"minimax = lambda position, depth: 0"
    done = subprocess.run(
        [sys.executable, "-c", script], input=typed, capture_output=True, cwd=ROOT
    )
    assert b"Not yet" in done.stdout and done.stdout.strip().endswith(b"set()")
