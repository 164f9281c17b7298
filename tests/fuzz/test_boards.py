"""2048's boards and spawn rules, Pac-Man's mazes, and checkers positions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.boards.checkers import CHECKERS, position
from games.pacman import MazeError, read_maze
from games.pacman.game import PACMAN
from games.twenty48 import format_board, format_spawn_rule, parse_board, parse_spawn_rule
from tests.support.fuzzing import fuzz, garbage, is_storable, read_or_refuse, spoilt
from tests.support.pacman import SMALL, node_list, run

BOARDS = [
    "([2, 0, 4],[0, 0, 0],[8, 16, 2048])",
    "2 2 . / 0 4 _ / 1k 0 16,384",
    "+---+---+\n| 2 |   |\n+---+---+\n| 4 | 8 |\n+---+---+\n",
    '{"board": [[2, null], [4.0, 8]]}',
    "2\t\t4\r\n\t8\t\r\n2\t2\t2\r\n",
]
RULES = ["[(2,9),(4,1)]", "2:9 4:1", "2=90%, 4=10%", "{2: 0.9, 4: 0.1}", "[2, 2, 2, 4]"]
NODES = node_list(read_maze(SMALL))


@fuzz(100)
@given(spoilt(BOARDS) | garbage(["2 ", "4,", "0", "[", "]", "\n", "Input:", "---", "│", "k"]))
def test_a_board_reads_back(text):
    if cells := read_or_refuse(parse_board, text):
        assert parse_board(format_board(cells)) == cells


@fuzz(100)
@given(spoilt(RULES) | garbage(["2", "4", "(2,1)", "8:.5", "%", ",", " "]))
def test_a_spawn_rule_reads_back(text):
    if rule := read_or_refuse(parse_spawn_rule, text):
        assert parse_spawn_rule(format_spawn_rule(rule)) == rule


@fuzz(80)
@given(
    spoilt([SMALL, NODES], list("#.oPG- …")),
    st.sampled_from(["arcade", "competition"]),
    st.sampled_from(["ms", "legacy2", "pincer"]),
)
def test_a_maze_can_be_stored_and_played(text, rules, ghosts):
    if layout := read_or_refuse(read_maze, text, refusal=MazeError):
        settings = PACMAN.settings({"mazes": [text], "rules": rules, "ghosts": ghosts})
        assert is_storable(settings)
        for state in run(PACMAN.start(settings), "".join(way * 15 for way in "WSEN")):
            assert all(0 <= node < len(layout.nodes) for node in state.record()["ghosts"]["node"])


@pytest.mark.parametrize("character", ["\0", "\ud800"], ids=ascii)
def test_a_mazes_name_holds_nothing_that_a_database_refuses(character):
    with pytest.raises(MazeError, match=r"line 2, column 3: .* is not text"):
        read_maze("\n" + NODES.replace("small", f"sm{character}ll"))


@fuzz(30)
@given(
    spoilt(["b" * 12 + "." * 8 + "w" * 12], list("bBwW."))
    | st.permutations("bbbBBwwwWW" + "." * 22).map("".join),
    st.integers(-1, 2),
)
def test_a_checkers_position_reads_back(text, turn):
    if state := read_or_refuse(position, text, turn):
        assert CHECKERS.view(state)["cells"] == text
        for action in CHECKERS.legal_actions(state):
            assert CHECKERS.view(CHECKERS.apply(state, action))["last"] == action
