import dataclasses
from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

from agents.core import Budget, make_agent
from agents.core.arena import play, play_ticks
from games.backgammon import Phase, State
from games.core import Seed, game_names, get_game, get_tick_game
from games.core.registry import file_games
from games.pacman.maze_files import own_mazes
from games.pictures import picture
from games.twenty48 import parse_board, position

SEED = Seed.from_text("pictures")


def first_and_last_states(name):
    if name == "pacman":
        game = get_tick_game(name)
        agent = make_agent(name, "starter")
        return game.start({}), play_ticks(game, {}, agent, SEED, Budget(), 300)
    game = get_game(name)
    *_, (_, last) = play(game, game.start({}), [make_agent(name, "random")] * 2, SEED)
    return game.start({}), last


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).findall("{*}text")]


class Viewed:
    """A game whose state is its view."""

    def view(self, state):
        return state

    def actor(self, state):
        return 1

    def outcome(self, state):
        return None


@pytest.mark.parametrize("name", [*game_names(), "pacman"])
def test_every_game_has_text_svg_and_frames_of_one_size(name):
    first, last = (picture(name, state) for state in first_and_last_states(name))
    assert first.lines() != last.lines()
    assert texts(last.svg())[-1] == last.caption() == str(last).splitlines()[-1]
    before, after = first.pixels(), last.pixels()
    assert before.shape == after.shape and before.shape[0] % 2 == before.shape[1] % 2 == 0
    assert (before[:-32] != after[:-32]).any()


@pytest.mark.parametrize(
    "name", sorted({*game_names(), "pacman"} - {game.name for game in file_games()})
)
def test_our_states_print_and_draw_themselves(name):
    _, state = first_and_last_states(name)
    shown, _ = DisplayFormatter().format(state)
    assert str(state) == f"{state}" == str(picture(name, state))
    assert shown == {"text/plain": repr(state), "image/svg+xml": picture(name, state).svg()}
    assert repr(state).startswith(f"<{name}: ") and len(repr(state)) < 80


def test_2048_prints_a_board_that_can_be_read_back():
    state = position(parse_board("2 2 0 0 / 0 4 0 0 / 0 0 131072 0 / 0 0 0 8"))
    assert parse_board("\n".join(str(state).splitlines()[:-1])) == state.cells
    assert texts(state._repr_svg_()) == ["2", "2", "4", "131072", "8", "Score 0, move 0"]


def test_backgammon_numbers_its_points_for_the_player_on_turn():
    state = State(phase=Phase.MOVE, dice=(3, 1))
    lines = str(state).splitlines()
    assert lines[:2] == [
        " 13 14 15 16 17 18 | 19 20 21 22 23 24",
        "  W  .  .  .  R  . |  R  .  .  .  .  W",
    ]
    assert lines[-1] == "White to play 3-1, pips 167:167, score 0:0"
    assert str(dataclasses.replace(state, turn=1)).startswith(" 12 11 10")


def test_a_grid_game_prints_its_coordinates():
    game = get_game("go")
    assert str(game.apply(game.start({"size": 5}), "b4")).splitlines() == [
        "   a b c d e",
        " 5 . . . . .",
        " 4 . b . . .",
        " 3 . . . . .",
        " 2 . . . . .",
        " 1 . . . . .",
        "White to move after b4",
    ]


@pytest.mark.parametrize("maze", range(4))
def test_pacman_prints_the_pills_of_the_mazes_file(maze):
    def pills(text):
        lines = enumerate(text.splitlines()[:31])
        return {(y, x, each) for y, line in lines for x, each in enumerate(line) if each in ".oP"}

    state = get_tick_game("pacman").start({"first_maze": maze})
    assert pills(str(state)) == pills(own_mazes()[maze])


@pytest.mark.parametrize(
    "cells", ["x..o", ["x", None, "", "o"], ["x.", ".o"], [["x", " "], [".", "o"]]]
)
def test_any_view_with_rows_columns_and_cells_is_a_grid(cells):
    view = {"rows": 2, "columns": 2, "cells": cells, "die": 3}
    assert str(picture(Viewed(), view)) == "x .\n. o\nSeat 1 to move, die: 3"


def test_any_other_view_is_listed_and_its_text_stays_text():
    shown = picture(Viewed(), {"matches": 21, "note": "<script>&\x00"})
    assert str(shown).startswith("matches: 21\nnote: <script>")
    assert texts(shown.svg())[:2] == ["matches: 21", "note: <script>& "]
    assert shown.pixels().shape == picture(Viewed(), {"long": "word " * 500}).pixels().shape


def test_a_one_file_games_sides_name_its_seats():
    game = Viewed()
    game.sides = "Cats", "Mice"
    assert picture(game, {}).caption() == "Mice to move"
