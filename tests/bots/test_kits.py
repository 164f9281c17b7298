"""The kits against the server's rules, and the starters as students download them."""

import json
import os
import subprocess
import sys

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games import twenty48
from games.backgammon import BACKGAMMON, legal_plays
from games.backgammon.notation import read_play
from games.core import Seed, resolve_chance
from games.pacman.game import PACMAN
from games.pacman.tables import tables_of
from games.twenty48.board import rows_of, slide
from playground.bots import handouts
from playground.bots.dialects import FOLDERS, new_dialect
from tests.games.twenty48.boards import boards
from tests.support import pacman
from tests.support.backgammon import on_turn, positions, rolls

LANGUAGES = ["python", pytest.param("javascript", marks=pytest.mark.npm)]
PROGRAMS = {"python": [sys.executable, "-S"], "javascript": ["node"]}
SPAWN = ((2, 3), (4, 2), (8, 1))


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture
def ask(language, tmp_path):
    """Gives a bot's answers to some lines."""

    def run(game, source, lines, **known):
        for name, text in handouts.project(game, language, source).items():
            (tmp_path / name).write_text(text, "utf-8")
        command = [*PROGRAMS[language], f"run.{handouts.ENDINGS[language]}"]
        env = {**os.environ, "PLAYGROUND_SETTINGS": json.dumps(known)}
        asked = "".join(f"{line}\n" for line in lines)
        output = subprocess.check_output(command, input=asked, cwd=tmp_path, env=env, text=True)
        return output.splitlines()

    return run


@pytest.fixture
def compute(language, ask):
    """Gives the value of an expression in `x`, which is what the kit has read of each line."""

    def run(game, lines, *, python, javascript, **known):
        sources = {
            "python": f"import json, kit\nchoose = lambda x: json.dumps({python})",
            "javascript": f"const choose = (x) => JSON.stringify({javascript});",
        }
        return list(map(json.loads, ask(game, sources[language], lines, **known)))

    return run


def examples(count, *strategies):
    found = []

    @settings(max_examples=count)
    @given(st.tuples(*strategies))
    def collect(example):
        found.append(example)

    collect()
    return found


def test_slides_and_spawns_are_the_servers(compute):
    cases = [cells for (cells,) in examples(80, boards())]
    answers = compute(
        "2048",
        map(twenty48.format_board, cases),
        python="[kit.moves(x), kit.spawns(x)]",
        javascript="""[kit.moves(x).map((move) => [move.direction, move.board, move.points]),
            kit.spawns(x).map(Object.values)]""",
        spawn=SPAWN,
    )
    for cells, (moves, spawns) in zip(cases, answers, strict=True):
        slides = {way: slide(cells, way) for way in "NESW"}
        legal = [[way, rows_of(to), gain] for way, (to, gain) in slides.items() if to != cells]
        assert moves == legal
        due = msgspec.structs.replace(twenty48.position(cells, SPAWN), due=1)
        outcomes = twenty48.TWENTY48.chance_outcomes(due)
        total = sum(weight for _action, weight in outcomes)
        assert sorted(spawns) == sorted(
            [rows_of(twenty48.TWENTY48.apply(due, action).cells), weight / total]
            for action, weight in outcomes
        )


def test_backgammon_plays_are_the_servers(compute):
    cases = examples(200, positions(), rolls)
    empty = {"actions": [], "results": []}
    answers = compute(
        "backgammon",
        [json.dumps({"mine": at[0], "theirs": at[1], "dice": dice, **empty}) for at, dice in cases],
        python="kit.plays(x.mine, x.theirs, x.dice)",
        javascript="kit.plays(x.mine, x.theirs, x.dice).map(Object.values)",
    )
    for (at, dice), plays in zip(cases, answers, strict=True):
        legal = [list(map(list, result)) for steps, result in legal_plays(at, dice) if steps]
        assert sorted(play[1:] for play in plays) == sorted(legal)
        for action, *sides in plays[:3]:
            _steps, result = read_play(at, dice, action.removeprefix("move "))
            assert list(map(list, result)) == sides


def test_maze_distances_are_the_servers(compute):
    states = [PACMAN.start({"first_maze": number}) for number in range(4)]
    answers = compute(
        "pacman",
        [new_dialect("pacman", 0).line(state, 1) for state in states],
        python="[[x.maze.distance(a, b) for b in x.pills] for a in x.power_pills]",
        javascript="x.power_pills.map((a) => x.pills.map((b) => x.maze.distance(a, b)))",
    )
    for state, distances in zip(states, answers, strict=True):
        layout, table = state.layout, tables_of(state.layout)["distance"]
        assert distances == [[table[a, b] for b in layout.pills] for a in layout.power_pills]


def situations(game):
    if game == "pacman":
        return pacman.run(PACMAN.start({}), "W" * 30 + "N" * 30 + "E" * 30)
    if game == "2048":
        starts = [twenty48.TWENTY48.start({"size": size}) for size in (3, 5)]
        return [resolve_chance(twenty48.TWENTY48, each, Seed.from_text("1"))[0] for each in starts]
    sides = ({25: 1, 13: 5, 6: 4}, {24: 2, 6: 5, 3: 1})
    doubled = BACKGAMMON.apply(on_turn(*sides), "double")
    return [on_turn(*sides, (3, 1)), on_turn({1: 1}, {6: 2}, (2, 1)), on_turn(*sides), doubled]


@pytest.mark.parametrize("game", FOLDERS)
def test_every_starter_answers_with_legal_actions(game, language, ask):
    states, dialect = situations(game), new_dialect(game, 0)
    lines = [dialect.line(state, 1) for state in states]
    for name in handouts.starter_titles(game):
        answers = ask(game, handouts.starter(game, language, name), lines)
        for state, line, answer in zip(states, lines, answers, strict=True):
            if game == "2048":
                assert answer in twenty48.TWENTY48.legal_actions(state)
            else:
                assert answer in json.loads(line)["actions"]
