import pytest

from playground.classroom.names import alphabetical, distinct_name, readable_name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Paul", "PauI"),
        ("Zoe", "Zoë"),
        ("Sam", "Ｓａｍ"),
        ("Tom", "Тоm"),
        ("Li Na", "LiNa"),
        ("Otto", "OTTO"),
    ],
)
def test_look_alikes_are_told_apart(first, second):
    assert distinct_name(second, [first]) == f"{second} (2)"


@pytest.mark.parametrize(("first", "second"), [("Anna", "Anne"), ("李明", "李月"), ("राम", "रमा")])
def test_different_names_stay_as_they_are(first, second):
    assert distinct_name(second, [first]) == second


def test_a_name_that_shows_nothing_is_none():
    assert readable_name("\u3164 \u2800") == ""


def test_accents_do_not_move_a_name_to_the_end():
    names = ["Lena", "Łukasz", "Mia", "Özlem", "Paul"]
    assert sorted(set(names), key=alphabetical) == names
