"""The kits against the server's rules, and the starters as students download them."""

import json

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
from playground.bots import downloads
from playground.bots.descriptor import bot_games
from tests.games.twenty48.boards import boards
from tests.support import pacman
from tests.support.backgammon import on_turn, positions, rolls

OWN_PROTOCOLS = ["2048", "backgammon", "pacman"]
SPAWN = ((2, 3), (4, 2), (8, 1))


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
        [bot_games()["pacman"].new_protocol(0).line(state, 1) for state in states],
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


@pytest.mark.parametrize("game", OWN_PROTOCOLS)
def test_every_starter_answers_with_legal_actions(game, language, ask):
    states, protocol = situations(game), bot_games()[game].new_protocol(0)
    lines = [protocol.line(state, 1) for state in states]
    for name in downloads.starter_titles(game):
        answers = ask(game, downloads.starter(game, language, name), lines)
        for state, line, answer in zip(states, lines, answers, strict=True):
            if game == "2048":
                assert answer in twenty48.TWENTY48.legal_actions(state)
            else:
                assert answer in json.loads(line)["actions"]


@pytest.fixture
def attempt(language, ask):
    """Gives the value of each expression in `x`, or the message of the error that it raises."""

    def run(game, line, *expressions):
        sources = {
            "python": "import json, kit\n"
            "def attempt(text, x):\n"
            "    try: return eval(text, {'x': x, 'kit': kit, 'null': None})\n"
            "    except Exception as error: return str(error)\n"
            f"choose = lambda x: json.dumps([attempt(text, x) for text in {expressions!r}])",
            "javascript": f"const choose = (x) => JSON.stringify({json.dumps(expressions)}.map("
            "(text) => { try { return eval(text); } catch (error) { return error.message; } }));",
        }
        return json.loads(ask(game, sources[language], [line])[0])

    return run


NAMES = {"N": "n north up Up", "E": "e EAST right", "S": "s South DOWN", "W": "w west left"}
VALID = '"N" (up), "E" (right), "S" (down) or "W" (left), not '


def test_a_slide_understands_a_direction_or_names_the_valid_ones(attempt):
    cells = (0, 0, 0, 0, 2, 0, 0, 0, 4)
    names = [(way, name) for way, written in NAMES.items() for name in written.split()]
    wrong = ['"NS"', '""', '"u"', '"-"', "0", "null", '"constructor"', "x"]
    found = attempt(
        "2048",
        twenty48.format_board(cells),
        *(f'kit.slide(x, "{name}").{part}' for _, name in names for part in ("direction", "board")),
        *(f"kit.slide(x, {each})" for each in wrong),
    )
    expected = [part for way, _ in names for part in (way, rows_of(slide(cells, way)[0]))]
    assert found[: len(expected)] == expected
    assert [VALID in message for message in found[len(expected) :]] == [True] * len(wrong)


def test_the_maze_understands_directions_and_refuses_what_is_no_node(attempt):
    line = bot_games()["pacman"].new_protocol(0).line(PACMAN.start({}), 1)
    exits = "x.maze.exits(x.pacman.node)"
    both, *found, unknown = attempt(
        "pacman",
        line,
        exits,
        *(f'{exits}["{name}"]' for name in ("left", "e", "West")),
        *(f'"{name}" in {exits}' for name in ("right", "down", "-")),
        f'{exits}["l"]',
    )
    assert found == [both["W"], both["E"], both["W"], True, False, False]
    assert list(both) == ["N", "E", "W"]
    assert VALID in unknown
    calls = ("exits(%s)", "point(%s)", "distance(0, %s)", "distance(%s, 0)", "toward(0, %s)")
    wrong = ("-1", "null", "x.pacman", '"N"', '"length"', "1.5", "99999")
    messages = attempt("pacman", line, *(f"x.maze.{call % at}" for call in calls for at in wrong))
    assert all("a node is a number from 0 to 1150" in message for message in messages)


def test_backgammon_refuses_what_is_no_roll_or_no_side(attempt):
    line = bot_games()["backgammon"].new_protocol(0).line(situations("backgammon")[0], 1)
    dice = ("[3, 3]", "[3, 3, 3, 3]", "[3]", "[0, 7]", "[1, 2, 3]", "null", '"31"', "kit.ROLLS[1]")
    twice, four_times, *messages = attempt(
        "backgammon", line, *(f"kit.plays(x.mine, x.theirs, {each})" for each in dice)
    )
    assert twice == four_times != []
    assert all("two numbers from 1 to 6" in message for message in messages)
    sides = ("kit.pips([2, 0, 5])", "kit.pips(x.plays[0])", "kit.plays(x.mine, x.dice, x.dice)")
    assert all("a side is 26 counts" in each for each in attempt("backgammon", line, *sides))


@pytest.mark.parametrize("game", OWN_PROTOCOLS)
def test_every_starter_passes_the_check_before_entering(game, language, ask):
    turns = bot_games()[game].sample_turns()
    lines = turns["lines"] + turns["hard_lines"]
    for name in downloads.starter_titles(game):
        answers = ask(game, downloads.starter(game, language, name), lines)
        assert bot_games()[game].sample_faults(answers) == [""] * len(lines), name


@pytest.mark.parametrize(
    ("game", "answer", "cause"),
    [
        ("2048", "up", "N, E, S or W, not 'up'"),
        ("pacman", "undefined", "N, E, S, W or -, not 'undefined'"),
        ("backgammon", "roll", "'roll' is not one of the actions"),
        ("backgammon", "move 24/2", "24/2"),
    ],
)
def test_the_check_before_entering_says_why_the_referee_would_refuse(game, answer, cause):
    assert cause in bot_games()[game].sample_faults([answer])[0]
