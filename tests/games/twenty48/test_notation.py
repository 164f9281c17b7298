import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core import InputError
from games.twenty48 import format_board, format_spawn_rule, parse_board, parse_spawn_rule
from games.twenty48.board import is_tile
from tests.games.twenty48.boards import boards

BOARD = (0, 2, 0, 16, 4, 0, 0, 0, 2048)


def test_the_contest_line_has_no_space_between_rows():
    assert format_board(BOARD) == "([0, 2, 0],[16, 4, 0],[0, 0, 2048])"


@given(boards(top=99))
def test_a_written_board_reads_back(cells):
    assert parse_board(format_board(cells)) == cells


@pytest.mark.parametrize(
    "text",
    [
        "Input: ([0, 2, 0],[16, 4, 0],[0, 0, 2048])\r\n",
        "[[0,2,0],[16,4,0],[0,0,2048]]",
        '{"board": [[null, 2, 0], [16, 4, 0], [0, 0, 2048]]}',
        "[[   0.    2.    0.]\n [  16.    4.    0.]\n [   0.    0. 2048.]]",
        "[0, 2, 0, 16, 4, 0, 0, 0, 2048]",
        "0 2 0 16 4 0 0 0 2048",
        "0 2 0 / 16 4 0 / 0 0 2048",
        "0 2 0 / 16 4 0 / 0 0 2,048",
        "0,2,0;16,4,0;0,0,2048;",
        ". 2 . | 16 4 . | - _ 2k",
        "“0 2 0/16 4 0/0 0 2048”",
        "0 2 0\\n16 4 0\\n0 0 2048",
        "\ufeff0\u00a02 0\r\n\r\n16 4 0\r\n0 0 2048\r\n",
        "\t2\t\n16\t4\t\n\t\t2048\n",
        "   0\t   2\t   0\n  16\t   4\t   0\n   0\t   0\t2048",
        ",2,\n16,4,\n,,2048",
        "0;2;0;\n16;4;0;\n0;0;2048;\n",
        '"0","2","0"\n"16","4","0"\n"0","0","2048"',
        "| | 2 | |\n|---|---|---|\n| 16 | 4 | |\n| | | 2048 |",
        "+--+--+--+\n|  | 2|  |\n+--+--+--+\n|16| 4|  |\n+--+--+--+\n|  |  |2048|\n+--+--+--+",
        "┌──┬──┐\n│ │2│ │\n│16│4│ │\n│ │ │2048│\n└──┴──┘",
        "```\n0 2 0\n16 4 0\n0 0 2048\n```",
    ],
)
def test_boards_read_as_people_type_and_paste_them(text):
    assert parse_board(text) == BOARD


@pytest.mark.parametrize("text", ["\t\n2\t4", "- -\n2 4", "-- --\n2 4", "| | |\n|2|4|", ",/2,4"])
def test_an_empty_row_is_kept(text):
    assert parse_board(text) == (0, 0, 2, 4)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "2 to 8 rows"),
        ("2 4 8", "not 3"),
        ("2 4 / 8", "row 2 has 1"),
        ("2 4 / 8 3", "row 2 has 3 in column 2, but tiles are"),
        ("2 4 / 8 -2", "'-2' is not a tile"),
        ("2 4 / 8 two", "'two' is not a tile"),
        ("1,025 2 / 0 0", "row 1 has"),
        ("[[2, 4], [8, 16], 2", "brackets"),
        ("2 " * 81, "not 9"),
        ("2 " * 3000, "at most 4096"),
    ],
)
def test_a_bad_board_is_explained(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_board(text)


@pytest.mark.parametrize(
    "text",
    [
        "[(2,4),(4,1)]",
        " [ (4, 1), (2, 4), ] ",
        "[[2,4],[4,1]]",
        "(2,4) (4,1)",
        "2:4,4:1",
        '{"2": 4, "4": 1}',
        "{2: 0.8, 4: .2}",
        "[2, 2, 2, 2, 4]",
    ],
)
def test_spawn_rules_read_in_several_notations(text):
    assert format_spawn_rule(parse_spawn_rule(text)) == "[(2,4),(4,1)]"


def test_a_single_pair_and_percentages():
    assert parse_spawn_rule("[(2,4)]") == parse_spawn_rule("(2,4)") == ((2, 4),)
    assert parse_spawn_rule("2=90%, 4=10%") == ((2, 90), (4, 10))


@pytest.mark.parametrize(
    "text", ["", "[]", "[(2,4),(4)]", "[(2,-1)]", "[(3,1)]", "[(2,0)]", "[(2,1,4,1)]", "print(2)"]
)
def test_a_bad_spawn_rule_is_refused(text):
    with pytest.raises(InputError):
        parse_spawn_rule(text)


@given(st.text("0248.,;:|/-[]() \t\nk%²"), st.sampled_from([parse_board, parse_spawn_rule]))
def test_any_text_is_read_or_refused(text, parse):
    with contextlib.suppress(InputError):
        assert isinstance(parse(text), tuple)


@pytest.mark.parametrize(
    "text",
    [
        "1,024 0 / 16,384 2",
        "1.024;0\n16.384;2",
        "array([[1024, 0],\n       [16384, 2]], dtype=int32)",
        "1024\t   0\n16384\t   2\n\nRound:       7/   1000 Points: 000000000 Best: 16384",
        "1024 0\n16384 2\n\nRound: 7\nRule: [2, 4]\nInput: ([1024, 0],[16384, 2])\nKey: n",
    ],
    ids=["thousands", "German thousands", "numpy", "contest", "verbose contest"],
)
def test_a_board_with_what_programs_print_around_it(text):
    assert parse_board(text) == (1024, 0, 16384, 2)


def test_no_row_is_taken_for_one_number_with_commas():
    for power in range(10, 100):
        groups = f"{2**power:,}".split(",")
        assert not all(str(int(group)) == group and is_tile(int(group)) for group in groups)
