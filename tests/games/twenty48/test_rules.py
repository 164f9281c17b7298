from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from games.core import CHANCE, IllegalAction, InvalidSettings, MalformedAction, Seed, resolve_chance
from games.twenty48 import DIRECTIONS, TWENTY48, position, rows_of, slide
from games.twenty48.game import MAX_UNDOS
from tests.games.twenty48.boards import boards

SEED = Seed.from_text("7")
STUCK = (2, 4, 4, 2)


def opened(**settings):
    return resolve_chance(TWENTY48, TWENTY48.start(settings), SEED)[0]


def played(state, action):
    return resolve_chance(TWENTY48, TWENTY48.apply(state, action), SEED)[0]


def turned(cells):
    """A quarter turn clockwise."""
    return tuple(tile for row in zip(*rows_of(cells)[::-1], strict=True) for tile in row)


@pytest.mark.parametrize(
    ("row", "east", "points"),
    [
        ((2, 2, 4, 0), (0, 0, 4, 4), 4),
        ((2, 2, 2, 2), (0, 0, 4, 4), 8),
        ((2, 2, 2, 0), (0, 0, 2, 4), 4),
        ((4, 0, 0, 4), (0, 0, 0, 8), 8),
        ((2, 4, 2, 0), (0, 2, 4, 2), 0),
        ((131072, 131072, 0, 0), (0, 0, 0, 262144), 262144),
        ((2**70, 0, 2**70, 0), (0, 0, 0, 2**71), 2**71),
    ],
)
def test_a_row_slides_east(row, east, points):
    assert slide(row + (0,) * 12, "E") == (east + (0,) * 12, points)


@given(boards(), st.integers(0, 3))
def test_directions_are_turns_of_one_another(cells, number):
    after, points = slide(cells, DIRECTIONS[number])
    assert slide(turned(cells), DIRECTIONS[(number + 1) % 4]) == (turned(after), points)
    assert sum(after) == sum(cells)


@given(boards())
def test_the_view_tells_where_every_tile_went(cells):
    for direction in TWENTY48.legal_actions(position(cells)):
        state = played(position(cells), direction)
        view = TWENTY48.view(state)
        arrived = Counter()
        for start, end in view["last"]["slides"]:
            arrived[end] += cells[start]
        [spawned] = view["last"]["spawned"]
        assert tuple(arrived[cell] for cell in range(len(cells))) == slide(cells, direction).cells
        assert spawned not in arrived
        assert view["cells"][spawned] in (2, 4)
        assert view["last"]["points"] == view["score"]


def test_a_move_that_changes_nothing_is_illegal():
    state = position((2, 4, 0, 0) + (0,) * 12)
    assert TWENTY48.legal_actions(state) == ["E", "S"]
    with pytest.raises(IllegalAction, match="no tile can move W"):
        TWENTY48.apply(state, "W")


def test_chance_lists_tiles_then_cells():
    state = TWENTY48.apply(TWENTY48.start({"size": 2, "spawn": [[16, 1], [8, 3]]}), "8@1")
    assert TWENTY48.actor(state) == CHANCE
    assert TWENTY48.chance_outcomes(state) == [
        *[("8@0", 3), ("8@2", 3), ("8@3", 3)],
        *[("16@0", 1), ("16@2", 1), ("16@3", 1)],
    ]


def test_equal_seeds_spawn_equal_tiles_whatever_is_played():
    def tiles(choice):
        state = opened(size=6, spawn=[[2, 1], [4, 1], [8, 1]])
        for _ in range(50):
            state = played(state, TWENTY48.legal_actions(state)[choice])
            yield state.cells[state.spawned[0]]

    assert list(tiles(0)) == list(tiles(-1))
    assert set(tiles(0)) == {2, 4, 8}


@pytest.mark.parametrize("action", ["8@0", "2@1", "2@4", "N", "undo"])
def test_chance_keeps_to_the_rule_and_to_empty_cells(action):
    with pytest.raises(IllegalAction):
        TWENTY48.apply(TWENTY48.apply(TWENTY48.start({"size": 2}), "2@1"), action)


@pytest.mark.parametrize("action", ["", "n", "NE", "2@", "02@1", "2@1\n", "٢@1", "9" * 5000 + "@1"])
def test_other_text_is_malformed(action):
    with pytest.raises(MalformedAction):
        TWENTY48.apply(TWENTY48.start({}), action)


def test_undo_returns_and_never_rerolls():
    start = opened(undo=True)
    direction = TWENTY48.legal_actions(start)[0]
    moved = played(start, direction)
    back = TWENTY48.apply(moved, "undo")
    assert "undo" not in TWENTY48.legal_actions(moved)
    assert [TWENTY48.view(state)["can_undo"] for state in (moved, back)] == [True, False]
    assert (back.cells, back.score, back.moves) == (start.cells, 0, 0)
    assert played(back, direction).cells == moved.cells


def test_undo_reaches_back_a_limited_way():
    state = opened(undo=True, size=8)
    for _ in range(MAX_UNDOS + 5):
        state = played(state, TWENTY48.legal_actions(state)[0])
    for _ in range(MAX_UNDOS):
        state = TWENTY48.apply(state, "undo")
    assert state.moves == 5
    with pytest.raises(IllegalAction, match="no move to undo"):
        TWENTY48.apply(state, "undo")


def test_undo_needs_the_setting():
    start = opened()
    with pytest.raises(IllegalAction, match="undo is off"):
        TWENTY48.apply(played(start, TWENTY48.legal_actions(start)[0]), "undo")


def test_a_stuck_board_ends_the_game_unless_it_can_be_undone():
    assert TWENTY48.outcome(replace(opened(size=2), cells=STUCK, score=12)).scores == (12,)
    waiting = replace(opened(size=2, undo=True), cells=STUCK)
    assert TWENTY48.outcome(waiting) is None
    assert TWENTY48.legal_actions(waiting) == ["end"]
    assert TWENTY48.view(TWENTY48.apply(waiting, "end"))["over"]
    with pytest.raises(IllegalAction):
        TWENTY48.apply(opened(undo=True), "end")


def test_settings_are_completed_and_ordered():
    given_rule = [[4, 1], [2, 4], [8, 0], [2, 5]]
    assert TWENTY48.settings({"spawn": given_rule}) == TWENTY48.settings({})
    assert TWENTY48.settings({}) == {"size": 4, "spawn": [[2, 9], [4, 1]], "undo": False}


@pytest.mark.parametrize(
    "settings",
    [{"size": 1}, {"size": 9}, {"sise": 4}, {"undo": "yes"}]
    + [{"spawn": rule} for rule in ([], [[3, 1]], [[2, 0]], [[2, -1]], [[2**21, 1]], [[2, 10**7]])],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(InvalidSettings):
        TWENTY48.start(settings)
