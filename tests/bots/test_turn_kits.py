"""The protocol, kits and starters for any game of turns."""

import ast
import json
import random
import sys
from unittest import mock

import pytest

from agents.core import Budget, make_agent
from games.core import CHANCE, InputError, get_game, registry
from playground.bots import downloads, limits
from playground.bots.answers import read_answer
from playground.bots.descriptor import bot_games, get_bot_game
from playground.bots.kit_rules import python_rules
from playground.bots.kits import run, twenty48
from playground.bots.kits.run import answer_line
from playground.bots.protocols import turns as protocol
from playground.bots.protocols.turns import Lines
from playground.live.descriptor import all_descriptors
from tests.support.server import ROOT

ONE_FILE = ["connect-four", "tic-tac-toe", "hexapawn"]
SOURCES = {path.stem: path.read_text() for path in (ROOT / "tests/support/game_files").glob("*.py")}
SOURCES["wide"] = """from games.core import Outcome
class Wide:
    start = lambda self, settings: 0
    actor = lambda self, state: None if state else 0
    legal_actions = lambda self, state: [] if state else [f"ü{n}" for n in range(1, 202)]
    apply = lambda self, state, action: int(action[1:])
    view = lambda self, state: {"picked": state}
    outcome = lambda self, state: Outcome((1, 0), 0) if state else None
GAME = Wide()
"""


@pytest.fixture
def teach(tmp_path_factory, monkeypatch):
    """Adds a teacher's game for one test, as far as kits need it."""
    registry.game_names()
    before = set(registry.GAMES)

    def add(stem, source):
        (path := tmp_path_factory.mktemp("game") / f"{stem}.py").write_text(source, "utf-8")
        general = get_bot_game("hex")
        monkeypatch.setattr(downloads, "get_bot_game", lambda _name: general)
        return registry.add_game_file(path)

    yield add
    for name in set(registry.GAMES) - before:
        del registry.GAMES[name]


def random_turns(name, seed=0, seat=None):
    """Each turn of a random game as (state, line), or those of one seat."""
    rules, lines, luck = get_game(name), Lines(name, 0), random.Random(seed)
    state, history, turns = rules.start({}), [], []
    while (actor := rules.actor(state)) is not None:
        if actor != CHANCE and seat in (None, actor):
            lines.follow(history)
            turns.append((state, lines.line(state, 1)))
        actions = rules.legal_actions(state) or list(dict(rules.chance_outcomes(state)))
        history.append(luck.choice(actions))
        state = rules.apply(state, history[-1])
    return turns


def plain(value):
    return json.loads(json.dumps(value))


def facts_of(rules, state):
    outcome = rules.outcome(state)
    ending = outcome and [outcome.scores, outcome.winner]
    return plain([rules.view(state), rules.actor(state), rules.scores(state), ending])


def check_kit(compute, name, turns):
    """The kit's `game` says of each state, and of those one action later, what the server does."""
    rules = get_game(name)
    answers = compute(
        name,
        [line for _state, line in turns],
        python="""[kit.game.legal_actions(x)] + [
            [g.view(y), g.actor(y), g.scores(y),
                g.outcome(y) and [g.outcome(y).scores, g.outcome(y).winner]]
            for g in [kit.game] for y in [x, *(g.apply(x, a) for a in g.legal_actions(x))]]""",
        javascript="""((g) => [g.legalActions(x),
            ...[x, ...g.legalActions(x).map((a) => g.apply(x, a))].map((y) => [
                g.view(y), g.actor(y), g.scores(y),
                g.outcome(y) && [g.outcome(y).scores, g.outcome(y).winner]])])(kit.game)""",
    )
    for (state, _line), (actions, *facts) in zip(turns, answers, strict=True):
        assert actions == list(rules.legal_actions(state))
        states = [state, *(rules.apply(state, action) for action in actions)]
        assert facts == [facts_of(rules, each) for each in states]


def test_every_game_of_the_site_takes_bots():
    assert set(bot_games()) == {each.name for each in all_descriptors()} > {*ONE_FILE, "go"}


@pytest.mark.parametrize("name", ["checkers", "animal-shogi", "hexapawn"])
def test_a_kit_answers_as_the_rules_do(compute, name):
    check_kit(compute, name, random_turns(name, seat=1))


def test_connect_fours_kits_have_the_servers_rules(compute, language):
    assert downloads.has_rules("connect-four", language)
    games = [random_turns("connect-four", seed) for seed in range(20)]
    rules, lines = get_game("connect-four"), Lines("connect-four", 0)
    drawn, state = "121212212121343434434343565656656565777777", rules.start({})
    for action in drawn[:-1]:
        state = rules.apply(state, action)
    assert rules.outcome(rules.apply(state, drawn[-1])).winner is None
    lines.follow(drawn[:-1])
    games.append([(state, lines.line(state, 1))])
    check_kit(compute, "connect-four", [turn for game in games for turn in game])


@pytest.mark.parametrize(("stem", "source"), [("random", "pig"), ("my coins", "coins")])
def test_a_kit_follows_a_teachers_game_with_chance_or_one_player(teach, compute, stem, source):
    name = teach(stem, SOURCES[source])
    check_kit(compute, name, random_turns(name, seat=0))


def check_starters(ask, language, name):
    lines = Lines(name, 0)
    for starter in ("line", "simple", "search"):
        answers = ask(
            name, downloads.starter(name, language, starter), Lines(name, 0).sample_lines()
        )
        for state, answer in zip(lines.sample_states(), answers, strict=True):
            assert read_answer(answer).action in get_game(name).legal_actions(state)


@pytest.mark.parametrize("name", ["othello", "connect-four"])
def test_every_starter_answers_with_legal_actions(ask, language, name):
    check_starters(ask, language, name)


@pytest.mark.parametrize("source", ["pig", "coins", "wide"])
def test_every_starter_plays_a_teachers_game(teach, ask, language, source):
    check_starters(ask, language, teach("taught", SOURCES[source]))


def test_the_search_starter_sees_a_win_three_moves_ahead(ask, language):
    rules, lines = get_game("connect-four"), Lines("connect-four", 0)
    state = rules.start({})
    for action in "3344":
        state = rules.apply(state, action)
    lines.follow("3344")
    source = downloads.starter("connect-four", language, "search")
    [answer] = map(read_answer, ask("connect-four", source, [lines.line(state, 1)]))
    assert {action for action, value in answer.values.items() if value > 0} == {"2", "5"}
    assert answer.action in "25"


def test_a_kit_without_the_rules_says_how_far_it_sees(ask, language):
    twice = "game.apply(game.apply(state, 'd3'), 'c3')"
    sources = {
        "python": f"def choose(state, game):\n try: {twice}\n except ValueError as e: return e",
        "javascript": f"choose = (state, game) => {{ try {{ {twice} }} catch (e) {{ return e }} }}",
    }
    [answer] = ask("othello", sources[language], Lines("othello", 0).sample_lines()[:1])
    assert "only one action ahead" in answer


@pytest.mark.parametrize("language", ["python"])
def test_an_agents_file_imports_its_game_as_it_does_in_the_arena(teach, ask, language):
    name = teach("matches", SOURCES["matches"])
    source = """from games.core import get_game
from matches import GAME
def choose(state, depth=3):
    return f"{state[0]} {depth} {GAME.view(state) == get_game('matches').view(state)}"
"""
    assert ask(name, source, Lines(name, 0).sample_lines()[:1]) == ["21 3 True"]


@pytest.mark.parametrize("language", ["python"])
@pytest.mark.parametrize(
    "answer",
    [
        "Candidate('2', 0.5)",
        "[Candidate('1', 0.25), Candidate('2', 0.5)]",
        "Decision('1', (Candidate('2', 0.5), Candidate('1', 0.25)))",
        "Decision('3')",
        "{(3, 0.5), (1, 0.25)}",
    ],
)
def test_an_answer_means_in_the_editor_what_it_means_in_the_arena(ask, language, answer):
    source = f"from agents.core import Candidate, Decision\nchoose = lambda state: {answer}"
    exec(source, names := {})
    state = get_game("connect-four").start({})
    meant = make_agent("connect-four", names["choose"]).decide(state, Budget())
    [line] = ask("connect-four", source, Lines("connect-four", 0).sample_lines()[:1])
    values = {each.action: each.value for each in meant.candidates}
    assert read_answer(line) == (meant.action, values)


def test_a_python_bot_draws_from_its_seed(monkeypatch):
    monkeypatch.setattr(run, "_importing", lambda who, load: load() if "bot" in who else twenty48)
    source = "import random\nchoose = lambda board: random.random()"
    with mock.patch.dict(sys.modules):
        drawn = [run.start(source, "{}", seed)("([2,0],[0,0])") for seed in (1, 1, 2, None, None)]
    assert drawn[0] == drawn[1] and len(set(drawn)) == 4


def test_a_line_goes_without_results_if_one_never_comes(teach, monkeypatch):
    lines = Lines(name := teach("matches", SOURCES["matches"]), 0)

    def loop(state, action):
        while True:
            pass

    monkeypatch.setattr(get_game(name).rules, "apply", loop)
    monkeypatch.setattr(protocol, "_RESULTS_SECONDS", 0)
    line = json.loads(lines.line((21, 0), 1))
    assert (line["actions"], line["results"]) == (["1", "2", "3"], [])


def test_a_line_repeats_the_history_only_when_the_game_has_gone_back():
    lines, state = Lines("hexapawn", 0), get_game("hexapawn").start({})

    def told(history):
        lines.follow(history)
        line = json.loads(lines.line(state, 1))
        return line["since"], "".join(line["history"])

    assert list(map(told, ["ab", "abcd", "abcd", "abx"])) == [
        (0, "ab"),
        (2, "cd"),
        (4, ""),
        (0, "abx"),
    ]


@pytest.mark.parametrize("name", ONE_FILE)
def test_what_python_bots_get_is_written_for_python_3_9(name):
    for path, text in downloads.kit_files(name, "python").items():
        ast.parse(text, path, feature_version=(3, 9))
        assert "slots=True" not in text and "strict=True" not in text, path
    assert f"games/classics/{name.replace('-', '_')}.py" in python_rules(name)


def test_candidates_are_cut_to_what_the_server_takes(ask, language):
    returned = {
        "python": "[{'N': 1, 'E': 1e999, 'S': 1e999}, ((f'ü{n}' * 9, n) for n in range(99)), 3]",
        "javascript": "[{N: 1, E: 1e999, S: 1e999}, "
        "new Map([...Array(99).keys()].map((n) => [`ü${n}`.repeat(9), n])), 3]",
    }[language]
    start = "" if language == "python" else "const "
    arrow = "lambda board:" if language == "python" else "() =>"
    source = f"{start}answers = {returned}\n{start}choose = {arrow} answers.pop()"
    number, many, few = lines = ask("2048", source, ["([2,0],[0,0])"] * 3)
    assert all(line.isascii() and len(line) <= 1900 for line in lines)
    assert read_answer(number) == ("3", {})
    assert read_answer(few) == ("E", {"E": limits.MAX_VALUE, "S": limits.MAX_VALUE, "N": 1})
    action, values = read_answer(many)
    assert action == "ü98" * 9 and 10 < len(values) < limits.MAX_CANDIDATES
    assert min(values.values()) == 99 - len(values)


@pytest.mark.parametrize(
    "candidates",
    [
        '{"a": "high"}',
        '{"a": 1e10}',
        '{"a": NaN}',
        "[" * 900,
        json.dumps(dict.fromkeys(range(33), 1)),
    ],
    ids=["text", "large", "nan", "nested", "many"],
)
def test_malformed_candidates_make_an_answer_invalid(candidates):
    with pytest.raises(InputError, match="the candidates are malformed"):
        read_answer(f'{{"action": "a", "candidates": {candidates}}}')


def test_candidates_are_ranked_and_those_that_are_not_legal_left_out():
    state, lines = get_game("connect-four").start({}), Lines("connect-four", 0)
    choice = read_answer(answer_line([("1", 0.25), ("<b>", 0.5), (4, 2)]))
    thought = choice.thought(lambda action: lines.legal_action(state, action), 0.1)
    assert [(each.action, each.value) for each in thought.candidates] == [("4", 2), ("1", 0.25)]
