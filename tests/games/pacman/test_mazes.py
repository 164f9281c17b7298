import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.core import InvalidSettings
from games.pacman import MazeError, read_maze
from games.pacman.drawing import rows_of
from games.pacman.game import PACMAN
from games.pacman.layout import picture_of
from games.pacman.maze_files import own_mazes
from tests.support.pacman import SMALL, node_list, run


def edited(text, line, column, symbol):
    lines = text.split("\n")
    row = lines[line - 1].ljust(column)
    lines[line - 1] = row[: column - 1] + symbol + row[column:]
    return "\n".join(lines)


def test_our_four_mazes_have_the_size_of_the_arcades():
    layouts = [read_maze(text) for text in own_mazes()]
    assert [len(layout.pills) for layout in layouts] == [218, 236, 250, 240]
    assert [len(layout.power_pills) for layout in layouts] == [4] * 4


def test_pills_lie_four_nodes_apart_and_tunnels_wrap():
    layout = read_maze(SMALL)
    places = [node[:2] for node in layout.nodes]
    assert [places[pill] for pill in layout.pills[:2]] == [(8, 4), (12, 4)]
    assert places[layout.start] == places[layout.door] == (16, 4)
    assert places[layout.nodes[places.index((0, 12))].neighbours[3]] == (35, 12)


@pytest.mark.parametrize(
    "text",
    [
        SMALL.replace("\n", "\r\n"),
        SMALL.replace("\n", "\r"),
        "\ufeff" + SMALL.rstrip(),
        "\n  \n" + SMALL.replace("\n", "   \n") + "\n\n",
        "".join(f"    {line}\n" for line in SMALL.splitlines()),
        SMALL.replace("...", "…").replace(" ", "\u00a0").replace("-", "–"),
        SMALL.swapcase(),
    ],
)
def test_a_drawing_reads_the_same_however_it_was_saved(text):
    assert picture_of(read_maze(text)) == picture_of(read_maze(SMALL))


@pytest.mark.parametrize(
    ("text", "line", "column", "reason"),
    [
        (edited(SMALL, 6, 3, "x"), 6, 3, "'x' means nothing"),
        (edited(SMALL, 6, 3, "\t"), 6, 3, "means nothing"),
        (edited(SMALL, 6, 5, "#"), 6, 4, "dead end"),
        (edited(SMALL, 6, 5, "P"), 6, 5, "second P"),
        (edited(SMALL, 7, 4, " "), 7, 4, "outer wall is open"),
        (edited(SMALL, 4, 9, "#"), 4, 1, "outer wall is open"),
        (edited(SMALL, 3, 5, "#"), 4, 4, "needs a door"),
        (edited(SMALL, 7, 2, "-"), 7, 2, "a door lies between"),
        (SMALL + "#.#######\n#########", 8, 2, "cannot reach this pill"),
        (
            "\n\n" + "".join(f"  {row}\n" for row in edited(SMALL, 6, 5, "#").split("\n")),
            8,
            6,
            "dead",
        ),
        (edited(SMALL, 6, 10, "#"), 6, 10, "longer than most"),
        (edited(SMALL, 7, 2, "G"), 7, 2, "one rectangle"),
        (edited(SMALL, 4, 3, " "), 4, 4, "needs a wall or its door"),
        (edited(edited(SMALL, 5, 1, "."), 5, 9, "."), 4, 1, "along the edge"),
        (SMALL.replace("P", "."), 1, 1, "needs a P"),
        (SMALL.replace("G", "#"), 1, 1, "needs a lair"),
        (SMALL.replace(" .#GGG#.", "#.#GGG#.#"), 2, 5, "single loop"),
        (SMALL.replace(".", " ").replace("o", " "), 2, 5, "no pills"),
        (" \n", 1, 1, "empty"),
        (SMALL + "#" * 61, 8, 61, "at most 60"),
        (SMALL + "#\n" * 60, 61, 1, "at most 60"),
        (SMALL + " " * 100_000, 1, 1, "at most 100,000"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_an_unplayable_drawing_names_its_line_and_column(text, line, column, reason):
    with pytest.raises(MazeError, match=f"^line {line}, column {column}: .*{reason}"):
        read_maze(text)


@pytest.mark.parametrize(
    ("text", "squares"),
    [
        (edited(SMALL, 6, 5, "#"), [(3, 5), (5, 5)]),
        (SMALL + "#..######\n#########", [(1, 7), (2, 7)]),
        (SMALL.replace("P", "."), []),
    ],
    ids=["dead ends", "pills out of reach", "no start"],
)
def test_a_fault_lists_all_its_squares_in_the_rows_without_their_indent(text, squares):
    indented = ["", *(f"  {row}".replace("...", "…") for row in text.splitlines())]
    with pytest.raises(MazeError) as raised:
        read_maze("\n".join(indented))
    assert raised.value.squares == squares
    assert rows_of(indented) == [row.ljust(9) for row in text.splitlines()]


def test_a_node_list_has_no_rows():
    assert rows_of(node_list(read_maze(SMALL)).splitlines()) is None


def test_a_maze_that_is_too_large_for_the_tables_is_refused():
    top = ["#" * 40, "#GG-P" + "." * 34 + "#", "####" + "." * 35 + "#"]
    hall = top + ["#" + "." * 38 + "#"] * 20
    with pytest.raises(MazeError, match="at most 2000 nodes"):
        read_maze("\n".join([*hall, "#" * 40]))


@pytest.mark.parametrize("separator", ["\t", " ", ",", ";"])
def test_the_competitions_format_gives_the_same_graph(separator):
    drawn = picture_of(read_maze(SMALL))
    listed = picture_of(read_maze(node_list(read_maze(SMALL), separator)))
    assert listed | {"lair": None} == drawn | {"lair": None}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\n1\t8\t4\t", "\n1\t8\tx\t", "line 3, column 5: 'x' is no number"),
        ("\n1\t8\t4\t", "\n1\t8\t", "line 3, column 1: a node has 9 numbers"),
        ("\n1\t8\t4\t", "\n7\t8\t4\t", "line 3, column 1: node 1 is due"),
        ("\n1\t8\t4\t", "\n1\t8\t9\t", "line 3, column 10: .* does not lie next"),
        ("\n1\t8\t4\t-1", "\n1\t8\t4\t5", "line 3, column 7: node 5 does not lead back"),
        ("\n1\t8\t4\t-1", "\n1\t8\t4\t999", "line 3, column 7: node 999 cannot"),
        ("small\t3", "small\t999", "line 1, column 7: node 999 cannot serve"),
    ],
)
def test_a_broken_node_list_names_its_line_and_column(old, new, message):
    with pytest.raises(MazeError, match=message):
        read_maze(node_list(read_maze(SMALL)).replace(old, new))


def test_settings_say_which_maze_is_unplayable():
    with pytest.raises(InvalidSettings, match="maze 2, line 1, column 1"):
        PACMAN.settings({"mazes": [SMALL, "?"]})


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.integers(1, 7), st.integers(1, 9), st.sampled_from(" .o#GP-")), max_size=4
    )
)
def test_any_edit_is_refused_or_plays(edits):
    text = SMALL
    for edit in edits:
        text = edited(text, *edit)
    try:
        layout = read_maze(text)
    except MazeError as error:
        assert 1 <= error.line <= 7 and 1 <= error.column <= 9
        return
    for state in run(PACMAN.start({"mazes": [text]}), "".join(way * 9 for way in "WSEN" * 5)):
        assert all(0 <= node < len(layout.nodes) for node in state.record()["ghosts"]["node"])
