"""What holds for every exercise. PLAYGROUND_TEST_SEEDS=100 tries more cases."""

import json
import os
import re
import tomllib
from xml.etree import ElementTree

import pytest

from playground.exercises.catalog import NAMES, all_exercises, find_exercise
from playground.exercises.judge import judge
from playground.exercises.texts import LANGUAGES
from tests.support.exercises import needs_node, runner, solutions

SEEDS = [f"seed {number}" for number in range(int(os.environ.get("PLAYGROUND_TEST_SEEDS", 6)))]
WRITTEN_IN = [
    pytest.param(exercise.name, language, marks=[needs_node] * (language == "javascript"))
    for exercise in all_exercises()
    for language in exercise.programming_languages
]


@pytest.mark.parametrize(("name", "language"), WRITTEN_IN)
def test_right_solutions_pass_and_each_mistake_is_named(name, language):
    exercise, right, wrong = (
        find_exercise(name),
        *(solutions(name, kind, language) for kind in ("right", "wrong")),
    )
    assert len(right) >= 2
    assert {key.split("/")[0] for key in wrong} == set(exercise.mistakes)
    surprises = []
    with runner(exercise, language) as reports:
        for key, source in [*((None, text) for text in right.values()), *wrong.items()]:
            for seed, report in zip(SEEDS, reports(source, SEEDS), strict=True):
                failure = judge(exercise, seed, report, "en", language)["failure"]
                named = failure and (failure["mistake"] or {"name": failure["message"]})["name"]
                if named != (key and key.split("/")[0]):
                    surprises.append((key or source, seed, named))
            if failure:
                assert (
                    "{" not in judge(exercise, seed, report, "de", language)["failure"]["message"]
                )
                assert exercise.draw_as_text(json.loads(json.dumps(failure["drawing"])), "de")
    assert not surprises


@pytest.mark.parametrize(("name", "language"), WRITTEN_IN)
def test_a_starter_loads_and_fails_alike_in_both_languages(name, language):
    exercise = find_exercise(name)
    with runner(exercise, language) as reports:
        english, german = (
            reports(exercise.texts(each, language).starter, SEEDS[:1])[0] for each in LANGUAGES
        )
    verdicts = [judge(exercise, SEEDS[0], report, "en", language) for report in (english, german)]
    assert [verdict["is_right"] for verdict in verdicts] == [False, False]
    assert verdicts[0]["failure"]["case"] == verdicts[1]["failure"]["case"] is not None
    assert verdicts[0]["failure"]["kind"] == verdicts[1]["failure"]["kind"] != "crash"


@pytest.mark.parametrize("name", NAMES)
def test_cases_follow_from_the_seed(name):
    exercise = find_exercise(name)
    fresh = type(exercise)()
    assert json.dumps(exercise.cases("one")) == json.dumps(fresh.cases("one"))
    assert exercise.cases("one") != exercise.cases("two")


@pytest.mark.parametrize("name", NAMES)
def test_the_german_is_complete(name):
    def check(table):
        if isinstance(table, dict) and {"en", "de"} & set(table):
            assert set(table) == {"en", "de"}, table
            if isinstance(table["en"], str):
                english, german = (set(re.findall(r"{\w+}", table[each])) for each in LANGUAGES)
                assert english == german, table
        for inner in table.values() if isinstance(table, dict) else table:
            if isinstance(inner, dict | list):
                check(inner)

    exercise = find_exercise(name)
    for path in (exercise.folder / "texts.toml", exercise.folder.parent.parent / "messages.toml"):
        check(tomllib.loads(path.read_text("utf-8")))
    english, german = map(exercise.texts, LANGUAGES)
    assert len(english.hints) == len(german.hints) >= 3
    for pair in zip(
        *([t.summary, t.statement, t.picture, t.ending, *t.hints] for t in (english, german)),
        strict=True,
    ):
        assert pair[0] != pair[1]


@pytest.mark.parametrize("name", NAMES)
def test_a_picture_can_stand_in_a_page(name):
    picture = ElementTree.fromstring(find_exercise(name).picture())
    assert picture.get("viewBox")
    for element in picture.iter():
        assert (
            not element.tag.endswith(("script", "style", "image")) and "style" not in element.attrib
        )


def test_javascript_gets_its_own_names():
    statement = find_exercise("alpha-beta").texts("de", "javascript").statement
    assert "`alphaBeta(position, depth)`" in statement and "`isOver`" in statement
    assert "_" not in statement
