"""A Python function plays from its author's process: `play_against` and `join_class`."""

import asyncio
import os
import socket
import threading
from urllib.parse import urlsplit

import pytest

import playground
from agents.core import make_agent
from agents.core.arena import play
from games.core import InputError, Seed, get_game, get_tick_game
from playground.bots.functions import site
from tests.support.bots import Editor, await_bots
from tests.support.client import PATIENCE_SECONDS, Visitor
from tests.support.server import free_port


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYGROUND_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr(site, "_FIRST_PORT", free_port())  # Which no other test's board takes.


def recording(states):
    def choose(state, game):
        states.append(state)
        return game.legal_actions(state)[0]

    return choose


def test_a_function_gets_the_states_that_it_gets_in_the_arena(visit):
    link, remote, local = Editor(visit(), "/bots/2048/").practice_link(size=3), [], []
    entry = playground.join_class(link, recording(remote), wait=True)
    rules, agent = get_game("2048"), make_agent("2048", recording(local))
    start = rules.start(rules.settings({"size": 3}))
    *_, (_entry, last) = play(rules, start, [agent], Seed.from_text("1"))
    assert len(remote) > 10 and remote == local
    assert [result["score"] for result in entry.results] == [rules.scores(last)[0]]


def test_it_gets_pacmans_own_state_too(visit):
    states, rules = [], get_tick_game("pacman")

    def choose(state):
        states.append(state)
        if len(states) == 20:
            seen.set()
        return "W"

    link, seen = Editor(visit(), "/bots/pacman/").practice_link(), threading.Event()
    with playground.join_class(link, choose, game="pacman", wait=False):
        assert seen.wait(PATIENCE_SECONDS)
    assert [state.tick for state in states[:20]] == list(range(20))
    assert rules.view(states[19])["pacman"] != rules.view(states[0])["pacman"]


def test_it_enters_a_class_and_a_second_call_takes_over_the_seat(host):
    link = host.visitor.url + host.path
    first = playground.join_class(link, lambda state: "N", name="Ada", wait=False)
    second = playground.join_class(link, recording([]), name="Ada", games=1, wait=False)
    assert first.wait(0)
    await_bots(host, 1)
    assert [student["name"] for student in host.tab.frame["students"]] == ["Ada"]
    host.start("same", "2048", players="bots", size=2)
    assert second.wait(PATIENCE_SECONDS)
    assert second.results[0]["tally"]["moves"] > 0


def test_bad_input_is_named_before_anything_starts(visit, tmp_path):
    (broken := tmp_path / "my.py").write_text("def choose(state):\n    return (\n")
    with pytest.raises(InputError, match=r"my\.py, line 2: SyntaxError"):
        playground.play_against("othello", broken)
    with pytest.raises(InputError, match="unknown game 'chess'"):
        playground.play_against("chess", "uct")
    with pytest.raises(InputError, match="must be a function"):
        playground.play_against("othello", 3)
    with pytest.raises(InputError, match="add game='pacman'"):
        playground.join_class(Editor(visit(), "/bots/pacman/").practice_link(), "random")
    assert not (tmp_path / "data" / "play").exists()


@pytest.mark.one_process
def test_in_a_notebook_a_second_call_goes_on_with_the_same_game(capsys):
    pids = []

    def board(source):
        cell = {"pids": pids, "os": os}
        exec(compile(source, "cell.py", "exec"), cell)

        async def in_a_running_loop():
            return playground.play_against(
                "tic-tac-toe", cell["choose"], second=True, browser=False, wait=False
            )

        return asyncio.run(in_a_running_loop())

    first = board("def choose(state):\n    return 1 / 0")
    address = urlsplit(first.url)
    you = Visitor(f"http://{address.netloc}")
    game = urlsplit(you.get(f"{address.path}?{address.query}").url).path
    failed = you.open(game).until(lambda frame: frame["paused"] == "bot")
    assert failed["bot"]["error"] == "cell.py, line 2: ZeroDivisionError: division by zero"

    mended = "def choose(state):\n    pids.append(os.getpid())\n    return {'a1': 0, 'b2': 1}"
    with board(mended) as second:
        assert first.wait(0) and second.url == first.url
        assert urlsplit(you.get(address.path).url).path == game
        frame = you.open(game).until(lambda frame: frame["seq"] == 1)
        assert frame["thoughts"][0]["decision"]["action"] == "b2"
        you.close()
    assert pids == [os.getpid()]
    assert "cell.py, line 2" in capsys.readouterr().err
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection((address.hostname, address.port))


def test_a_function_plays_2048_without_waiting_for_our_network(monkeypatch):
    never_ready = "from playground.realtime.warmup import WarmUp; WarmUp.load = lambda self: None; "
    monkeypatch.setattr(site, "_SERVER", never_ready + site._SERVER)
    asked = threading.Event()

    def choose(state, game):
        asked.set()
        return game.legal_actions(state)[0]

    with playground.play_against("2048", choose, browser=False, wait=False) as board:
        address = urlsplit(board.url)
        visitor = Visitor(f"http://{address.netloc}")
        visitor.open(urlsplit(visitor.get(address.path).url).path)
        assert asked.wait(PATIENCE_SECONDS)
        visitor.close()
