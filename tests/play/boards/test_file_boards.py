"""What the site makes of a game's file: its grid, its notation, its texts and its faults."""

import pytest
from django.utils import translation

from games.core import InputError
from games.core.loading import load_file
from playground.common.errors import Refusal
from playground.live.descriptor import get_descriptor
from playground.play.boards.files import descriptor as files
from playground.play.boards.files.notation import Move, find_notation
from tests.support import teachers_games
from tests.support.teachers_games import HEAPS, LAMPS, PIG, THREE_IN_FIVE, write_game


@pytest.fixture
def describe(tmp_path):
    return lambda source: files.describe_file(load_file(write_game(tmp_path, "my", source)))


def placing(spell, rows=3, columns=4):
    """A move to each cell of an empty board."""
    empty = ["."] * (rows * columns)
    return [
        Move(0, spell(*divmod(at, columns)), empty, [*empty[:at], "x", *empty[at + 1 :]])
        for at in range(len(empty))
    ]


@pytest.mark.parametrize(
    "spell",
    [
        lambda row, column: f"{'abcd'[column]}{row + 1}",
        lambda row, column: f"{'ABCD'[column]}{3 - row}",
        lambda row, column: f"{'abc'[row]}{column + 1}",
        lambda row, column: f"{row},{column}",
        lambda row, column: f"put ({column + 1}, {row + 1})",
        lambda row, column: f"r{row}c{column}",
        lambda row, column: f"{row}{column}",
        lambda row, column: str(4 * row + column),
        lambda row, column: str(4 * row + column + 1),
    ],
)
def test_the_usual_ways_of_naming_a_cell_are_recognised(spell):
    moves = placing(spell)
    notation = find_notation(3, 4, moves)
    assert [notation.path(move.action) for move in moves] == [[at] for at in range(12)]
    assert notation.path("pass") == notation.path("99,99") == []


def test_numbers_that_name_no_cell_stay_buttons():
    assert find_notation(3, 4, placing(lambda row, column: str(1 + (row + column) % 3))) is None


def test_our_three_games_are_understood_from_their_rules_alone():
    four, noughts, pawns = (
        get_descriptor(name).habits.grid for name in ("connect-four", "tic-tac-toe", "hexapawn")
    )
    assert (four.notation.by_column, four.fills_from, four.stones) == (True, "bottom", ["r", "y"])
    assert (noughts.notation.path("a1"), noughts.has_steps) == ([6], False)
    assert (pawns.notation.path("a1-a2"), pawns.owners) == ([6, 3], {"w": 0, "b": 1})


def test_zeros_are_empty_and_the_rest_of_a_view_is_kept(describe):
    three = describe(THREE_IN_FIVE)
    view = three.view(three.game, three.game.apply(three.game.start({}), "(0, 1)"))
    assert (view["cells"][:3], view["turn"]) == ([".", "1", "."], 1)
    assert view["facts"] == [("turn", "<b>player 2</b>")]
    assert (three.habits.grid.owners, three.sides) == ({"1": 0, "2": 1}, ["Blue", "Orange"])


@pytest.mark.parametrize(
    ("source", "has_grid", "alternates", "has_scores"),
    [
        (teachers_games.matches(), False, True, False),
        (PIG, False, False, True),
        (HEAPS, False, False, False),
        (LAMPS, True, False, True),
    ],
    ids=["matches", "pig", "heaps", "lamps"],
)
def test_the_board_is_told_what_kind_of_game_it_draws(
    describe, source, has_grid, alternates, has_scores
):
    look = describe(source).look()
    assert bool(look["grid"]) == has_grid
    assert (look["alternates"], look["has_scores"]) == (alternates, has_scores)


@pytest.mark.parametrize("name", ["connect-four", "tic-tac-toe", "hexapawn"])
def test_every_sentence_of_our_games_is_in_german_too(name):
    game = get_descriptor(name)
    english = [game.summary, *game.rules_in_brief()]
    with translation.override("de"):
        german = [game.summary, *game.rules_in_brief()]
    assert len(english) > 2
    assert not set(english) & set(german)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("art = {'cell': '<rect'}", r'my.py: GAME.art\["cell"\] is no well-formed SVG'),
        ("art = {'frame': 'red; top: 0'}", "my.py: GAME.art must be a dict"),
        ("art = {'peices': {}}", "unknown field `peices`"),
        ("art = {'cell': '<g/>' * 20_000}", "larger than 60 kB"),
        ("sides = ['One']", "one item for each of 2 seats"),
    ],
)
def test_faulty_texts_and_art_are_named(describe, line, message):
    with pytest.raises(InputError, match=message):
        describe(THREE_IN_FIVE.replace("class Game:", f"class Game:\n    {line}"))


def test_code_that_never_returns_is_stopped_at_its_line(describe, monkeypatch):
    game = describe(THREE_IN_FIVE + "    def spin(self):\n        while True: self.start({})\n")
    monkeypatch.setattr(files, "MAX_CALL_SECONDS", 0.1)
    with pytest.raises(Refusal, match=r"my.py, line \d+: .* never ends"), game.guarded():
        game.game.own.spin()


def test_a_position_is_typed_as_the_moves_that_lead_to_it(describe):
    heaps = describe(HEAPS)
    assert heaps.tidy_position("15 from A, 1 from B 90 from C") == "15 from A; 1 from B; 90 from C"
    assert heaps.read_position("15 from A; 90 from C") == ((135, 120, 0), 1)
    with pytest.raises(InputError, match="move 2 is not legal: '91 from C'"):
        heaps.read_position("1 from A; 91 from C")


def test_advice_ranks_every_move_and_finds_the_win():
    game = get_descriptor("tic-tac-toe")
    ranking = game.advise(game.read_position("a1 b1 a2 b2"))
    assert (ranking[0]["action"], ranking[0]["value"], len(ranking)) == ("a3", 1, 5)
    # The search for the best move ends before it sees that this one loses.
    assert {each["action"]: each["value"] for each in ranking}["c3"] == -1
    assert [each["mark"] for each in ranking] == [{"action": each["action"]} for each in ranking]
    assert all(game.read_position(each) for each in game.sets()["late"][1])
