import ast
import functools

import numpy as np
import pytest

from agents.core import Budget, Candidate, Decision, function_agent, make_agent
from agents.core.function_agent import AgentError
from agents.core.registry import named_agent
from games.core import InputError, get_game
from playground.cli.series import play_all
from playground.live.descriptor import get_descriptor
from tests.support.own_files import COINS, PIG, loaded, scratch_registry
from tests.support.server import ROOT

START = get_game("connect-four").start({})


def decided(choose, game="connect-four", state=START):
    return make_agent(game, choose).decide(state, Budget())


@pytest.mark.parametrize("answer", ["4", 4, np.int64(4), np.str_("4"), np.array(4), Decision(4)])
def test_an_action(answer):
    decision = decided(lambda state: answer)
    assert (decision.action, type(decision.action), decision.candidates) == ("4", str, ())


@pytest.mark.parametrize(
    "answer",
    [
        {"1": 0.25, "4": 0.5},
        {np.int8(1): np.float32(0.25), 4: 0.5},
        [("1", 0.25), ["4", 0.5]],
        (("1", 0.25), ("4", 0.5)),
        zip("14", np.array([0.25, 0.5]), strict=True),
        [Candidate("1", 0.25), Candidate("4", 0.5)],
        Decision("4", (Candidate(4, 0.5), Candidate(1, 0.25))),
    ],
)
def test_candidates(answer):
    decision = decided(lambda state: answer)
    assert (decision.action, decision.candidates) == (
        "4",
        (Candidate("4", 0.5), Candidate("1", 0.25)),
    )


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "returned None"),
        (8, "returned '8', which is no legal action here; choose from '1', '2'"),
        ({"4": 1, "9": 0}, "returned '9'"),
        ({}, "no candidates"),
        ({"4": "good"}, "the value 'good', not a number"),
        ({"4": float("nan")}, "not a number"),
        (["1", "2", "3"], r"where a pair \(action, value\) belongs"),
    ],
)
def test_an_answer_that_cannot_be_played(answer, cause):
    with pytest.raises(AgentError, match=rf"^test_function_agent\.py, line \d+: choose .*{cause}"):
        decided(lambda state: answer)


def test_a_second_parameter_gets_the_rules_unless_it_is_an_option():
    def search(state, game, depth=1):
        return game.legal_actions(state)[depth]

    assert decided(search).action == "2"
    assert decided(functools.partial(search, depth=2)).action == "3"
    assert decided(lambda state, depth=5: depth).action == "5"
    with pytest.raises(AgentError, match=r"write choose\(state\) or"):
        decided(lambda: "1")


def test_it_gets_a_copy_of_the_files_own_state():
    with scratch_registry():
        pig, coins = loaded(PIG), loaded(COINS)
        assert decided(lambda state: {"roll": state.held}, "pig", pig.start({})).action == "roll"
        state = coins.start({})
        decided(lambda state: state["row"].clear() or "left", "coins", state)
        assert state == coins.start({})


def test_an_error_in_a_file_names_its_line_and_the_agent_goes_on(tmp_path):
    (tmp_path / "neighbour_of_mine.py").write_text("def half(n):\n    return 2 // n\n")
    (path := tmp_path / "mine.py").write_bytes(
        b"\xef\xbb\xbffrom neighbour_of_mine import half\r\ncalls = iter(range(9))\r\n"
        b"def choose(state):\r\n    return half(next(calls))\r\n"
    )
    agent = make_agent("connect-four", str(path))
    with pytest.raises(AgentError, match=r"^mine\.py, line 4: ZeroDivisionError"):
        agent.decide(START, Budget())
    assert agent.decide(START, Budget()).action == "2"


@pytest.mark.parametrize(
    "make", [functools.partial(named_agent, "checkers"), get_descriptor("checkers").make_agent]
)
def test_the_server_runs_no_file_for_a_name(tmp_path, make):
    (path := tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with pytest.raises(InputError, match="has no agent"):
        make(str(path))
    assert not (tmp_path / "ran").exists()


def test_only_commands_import_what_runs_a_file():
    runners = {"make_agent", "load_function", "add_game_file", "name_or_file", "run_source"}
    importers = {
        path.parent.relative_to(ROOT / "playground").as_posix()
        for path in (ROOT / "playground").rglob("*.py")
        if (source := path.read_text("utf-8")) and any(name in source for name in runners)
        for each in ast.walk(ast.parse(source))
        if isinstance(each, ast.ImportFrom) and runners & {name.name for name in each.names}
    }
    # The second is the part of `playground play` that runs in the author's process.
    assert importers - {"bots/functions"} == {"cli"}


@pytest.mark.parametrize(("patience", "is_told"), [(0, True), (1000, False)])
def test_ctrl_c_names_the_line_of_a_function_that_is_stuck(monkeypatch, capsys, patience, is_told):
    def choose(state):
        raise KeyboardInterrupt

    monkeypatch.setattr(function_agent, "_STUCK_SECONDS", patience)
    with pytest.raises(KeyboardInterrupt):
        play_all(map(decided, [choose]), 1, str)
    place = f"test_function_agent.py, line {choose.__code__.co_firstlineno + 1}"
    assert (place in capsys.readouterr().err) == is_told
