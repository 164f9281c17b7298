"""A usual crash comes with a sentence on its cause."""

import pytest

from playground.exercises.catalog import find_exercise
from playground.exercises.course.uct.simulation import choices
from playground.exercises.exercise import RIGHT
from playground.exercises.judge import judge


def message_after(source, exercise="minimax", language="en"):
    """From this Python's own words, which differ between versions."""
    with pytest.raises(Exception) as raised:
        exec(source, {})
    stop = {"kind": "crash", "detail": f"{raised.typename}: {raised.value}"}
    return judge(find_exercise(exercise), 1, {"stop": stop}, language)["failure"]["message"]


@pytest.mark.parametrize(
    ("source", "english", "german"),
    [
        ("max([])", "game is over", "Partie zu Ende"),
        ("is_over = True; is_over()", "Leave out", "Lass die"),
        ("for child in (lambda: []): pass", "To call it", "aufzurufen"),
        ("min(1, None)", "without returning", "ohne ein Ergebnis"),
        ("reward", "not known", "unbekannt"),
        ("def f(): count += 1\nf()", "no value yet", "noch keinen Wert"),
        ("[0][1]", "beyond the end", "hinter das Ende"),
        ("class Node: pass\nmax((1, Node()), (1, Node()))", "no order", "keine Reihenfolge"),
        ("1 / 0", "divides by 0", "teilt durch 0"),
    ],
)
def test_a_usual_crash_is_explained(source, english, german):
    assert english in message_after(source)
    assert german in message_after(source, language="de")


@pytest.mark.parametrize("exercise", ["value-iteration", "q-learning"])
def test_a_maze_speaks_of_its_ends_only_after_an_empty_list(exercise):
    assert "ghost" in message_after("max([])", exercise)
    assert message_after("'up' * 0.5", exercise) == "Your code stopped with an error."


def test_uct_meets_a_tie_between_visited_children_before_the_real_game():
    tied = [
        case
        for case in find_exercise("uct").cases(1)
        if sum(case["nodes"][child]["visits"] > 0 for child in choices(case, 0, RIGHT)) > 1
    ]
    assert tied
