"""Commands that are given a game's or an agent's file."""

import json

from games.core.record import write_record
from tests.support.command import playground, refusal
from tests.support.own_files import MATCHES, PIG, edited, loaded, scratch_registry
from tests.support.records import random_record


def written(path, text):
    path.write_text(text)
    return path


def test_arena_plays_files_and_keeps_their_prints_out_of_its_json(tmp_path):
    game = edited(MATCHES, tmp_path, ("return 21, 0", "print('new'); return 21, 0"))
    agent = "print('hello')\ndef choose(state):\n    print(state)\n    return state[0] % 4 or 1\n"
    done = playground(
        "arena", game, written(tmp_path / "A.py", agent), "alpha-beta", "--json", "--games", 4
    )
    result = json.loads(done.stdout)
    assert (done.returncode, result["wins"], result["losses"]) == (0, 2, 2)
    assert "hello" in done.stderr and "(21, 0)" in done.stderr


def test_arena_keeps_its_results_when_an_agent_fails(tmp_path):
    agent = "firsts = iter('11')\ndef choose(state):\n  return state[0] < 21 and 1 or next(firsts)"
    path = written(tmp_path / "mine.py", agent)
    done = playground("arena", MATCHES, path, "alpha-beta", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["losses"]) == (2, 4)
    assert result["error"] == "game 5 of 100: mine.py, line 3: StopIteration (at the start)"
    assert done.stderr == f"playground: {result['error']}\n"


def test_arena_calls_it_a_draw_when_two_agents_repeat_for_ever(tmp_path):
    game = edited(MATCHES, tmp_path, ('["1", "2", "3"][: state[0]]', '["0", "1"] * bool(state[0])'))
    idle = written(tmp_path / "idle.py", "def choose(state):\n    return 0\n")
    assert "0 wins, 1 draws" in playground("arena", game, idle, idle, "--games", 1).stdout


def test_a_file_that_cannot_be_used_gets_one_line(tmp_path):
    assert "cannot read nowhere.py" in refusal("arena", "nowhere.py", "uct", "uct")
    assert "must define a function choose" in refusal("arena", "hexapawn", MATCHES, "uct")


def test_pacman_match_takes_a_file(tmp_path):
    agent = "def choose(state, game):\n    print(game.view(state)['score'])\n    return 'W'\n"
    path = written(tmp_path / "Mine.py", agent)
    done = playground("pacman", "match", "--agent", path, "--games", 2, "--ticks", 50, "--json")
    scores = json.loads(done.stdout)["scores"]
    assert len(scores) == 2 and min(scores) > 0


def test_verify_needs_the_file_as_it_was(tmp_path):
    with scratch_registry():
        fingerprint, record = loaded(PIG).fingerprint, random_record("pig")
    record.fingerprint = fingerprint
    (path := tmp_path / "game.json").write_bytes(write_record(record))
    assert "draws follow from the seed" in playground("verify", path, "--game", PIG).stdout
    assert "name that with --game FILE" in refusal("verify", path)
    assert "but the record is of 'pig'" in refusal("verify", path, "--game", MATCHES)
    changed = edited(PIG, tmp_path, ("GOAL = 20", "GOAL = 30"))
    assert "played by other rules" in refusal("verify", path, "--game", changed)


def test_a_table_is_trained_for_a_file_and_then_plays(tmp_path):
    out = tmp_path / "td.npz"
    assert not playground(
        "train", "td", "--game", MATCHES, "--preset", "lab", "--out", out
    ).returncode
    done = playground("arena", MATCHES, "td", "random", "--weights", out, "--json")
    assert json.loads(done.stdout)["wins"] >= 95
