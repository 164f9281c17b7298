"""Loading a game from a file or a package, and holding stored games to its rules."""

import os
import pickle
import re
import subprocess
import sys

import pytest

from games.core import CHANCE, IllegalAction, InputError, Seed, add_game_file, get_game
from games.core.file_game import GameFault
from games.core.record import read_record, verify, write_record
from games.core.registry import GAMES, RulesUnavailable, share_game_files
from games.core.replay import draw
from tests.support.own_files import COINS, MATCHES, PIG, edited, loaded, scratch_registry
from tests.support.records import random_record
from tests.support.server import ROOT

NAMED = 'name, rules_version, seats = "matches", 1, 2'


@pytest.fixture(autouse=True)
def _forget_games():
    with scratch_registry():
        yield


def recorded(path):
    game = loaded(path)
    record = random_record(game.name)
    record.fingerprint = game.fingerprint
    return read_record(write_record(record))


def names_in_a_new_process(**env):
    program = "from games.core import game_names; print(*game_names())"
    options = {"env": os.environ | env, "cwd": ROOT, "capture_output": True, "text": True}
    done = subprocess.run([sys.executable, "-c", program], check=True, **options)
    return done.stdout.split(), done.stderr


def test_a_game_keeps_its_own_states_and_gets_defaults():
    matches, coins = loaded(MATCHES), loaded(COINS)
    assert matches.apply(matches.start({}), "3") == (18, 1)
    assert (matches.has_chance, coins.name, coins.title) == (False, "coins", "Coins")
    assert (coins.scores(coins.start({})), coins.rules_version) == ((0,), 1)


@pytest.mark.parametrize(
    ("file", "given", "name"),
    [
        ("My Game_2.py", "", "my-game-2"),
        ("a.py", "Mühle / ../x?", "muhle-x"),
        ("random.py", "五目", "random"),
        ("围棋.py", "", "game"),
    ],
)
def test_a_name_is_made_fit_for_an_address(tmp_path, file, given, name):
    path = edited(MATCHES, tmp_path, (NAMED, f"name = {given!r}")).rename(tmp_path / file)
    assert add_game_file(path) == name


def test_two_files_cannot_share_a_name_but_one_can_be_loaded_again(tmp_path):
    path = edited(MATCHES, tmp_path)
    loaded(path)
    assert loaded(edited(MATCHES, tmp_path, ("21, 0", "9, 0"))).start({}) == (9, 0)
    with pytest.raises(InputError, match="a game named matches already"):
        loaded(MATCHES)
    assert loaded(get_game("hexapawn").path).is_shipped


def test_a_file_can_import_a_module_beside_it(tmp_path):
    (tmp_path / "size_of_my_heap.py").write_text("COUNT = 9")
    changes = ("21, 0", "COUNT, 0"), ("GAME =", "from size_of_my_heap import COUNT\nGAME =")
    assert loaded(edited(MATCHES, tmp_path, *changes)).start({}) == (9, 0)
    assert str(tmp_path) not in sys.path


def test_a_file_from_windows_is_the_same_game(tmp_path):
    path = tmp_path / "MATCHES.PY"
    path.write_bytes(MATCHES.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    fingerprint = loaded(path).fingerprint
    del GAMES["matches"]
    assert loaded(MATCHES).fingerprint == fingerprint


@pytest.mark.parametrize(
    ("data", "cause"),
    [("x = 'ü'".encode("utf-16"), "save it as UTF-8"), (b"#" * 2**21, "larger than 1 MiB")],
    ids=["UTF-16", "huge"],
)
def test_a_file_that_cannot_be_read(tmp_path, data, cause):
    (path := tmp_path / "game.py").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        loaded(path)


def test_draws_differ_although_a_state_repeats():
    pig, seed = loaded(PIG), Seed.from_text("1")
    state, drawn = pig.start({}), []
    for _ in range(10):
        state = pig.apply(state, "roll")
        assert (pig.actor(state), pig.legal_actions(state)) == (CHANCE, [])
        drawn.append(draw(pig, state, seed))
        state = pig.apply(state, "1")
    assert pig.own_state(state) == pig.own_state(pig.start({}))
    assert len(set(drawn)) > 2
    assert pickle.loads(pickle.dumps(state)) == state


def test_the_file_never_sees_an_illegal_action(monkeypatch):
    game, seen = loaded(MATCHES), []
    monkeypatch.setattr(game.rules, "apply", lambda state, action: seen.append(action))
    for state, action in [((21, 0), "__import__('os')"), ((2, 0), "3"), ((0, 0), "1")]:
        with pytest.raises(IllegalAction):
            game.apply(state, action)
    assert not seen


def test_a_fault_that_the_check_missed_names_its_line():
    with pytest.raises(GameFault, match=r"^matches\.py, line 30: IndexError"):
        loaded(MATCHES).view(())


@pytest.mark.parametrize("path", [MATCHES, PIG, COINS], ids=lambda path: path.stem)
def test_a_record_verifies_only_with_its_file(path):
    record = recorded(path)
    assert verify(record).outcome == record.outcome
    del GAMES[record.game]
    with pytest.raises(RulesUnavailable, match="--game FILE"):
        verify(record)


def test_a_record_outlives_changes_that_leave_the_rules_alone(tmp_path):
    record = recorded(edited(MATCHES, tmp_path))
    loaded(
        edited(
            MATCHES,
            tmp_path,
            (NAMED, f"{NAMED}  # Nim\n    title = 'Nim'"),
            ("int(action)", "int(float(action))"),
        )
    )
    assert verify(record).outcome == record.outcome


@pytest.mark.parametrize(
    ("original", "old", "new"),
    [
        (MATCHES, "21, 0", "22, 0"),
        (MATCHES, '"2", "3"]', '"2", "3", "4"]'),
        (MATCHES, '"matches", 1', '"matches", 2'),
        (COINS, "20, 1", "21, 1"),
        (PIG, "(str(pips), 1)", "(str(pips), pips)"),
    ],
)
def test_a_record_is_refused_once_a_rule_has_changed(tmp_path, original, old, new):
    record = recorded(edited(original, tmp_path))
    loaded(edited(original, tmp_path, (old, new)))
    with pytest.raises(RulesUnavailable, match="played by other rules"):
        verify(record)


def test_a_stored_fingerprint_still_fits():
    assert [loaded(path).fingerprint for path in (MATCHES, PIG)] == [
        "addd17966e297316",
        "7a98722ee80f7050",
    ]


def test_child_processes_get_shared_files_and_outlive_a_missing_one(tmp_path):
    gone = edited(COINS, tmp_path)
    assert share_game_files([gone, MATCHES]) == ["coins", "matches"]
    gone.unlink()
    names, warnings = names_in_a_new_process()
    assert names[-1] == "matches" and "coins" not in names
    assert "cannot read" in warnings


def test_a_broken_entry_point_does_not_stop_the_others(tmp_path):
    edited(COINS, tmp_path)
    (tmp_path / "broken.py").write_text("raise RuntimeError('no')")
    (info := tmp_path / "pack-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: pack\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[playground.games]\nbad = broken:GAME\ngone = nowhere\nodd = ?!\npurse = coins:GAME\n"
    )
    names, warnings = names_in_a_new_process(PYTHONPATH=str(tmp_path))
    assert names[-1] == "purse"
    assert len(warnings.splitlines()) == 3
    assert "RuntimeError: no" in warnings and "No module named 'nowhere'" in warnings


def test_the_manuals_games_are_these(tmp_path):
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    assert f"```python\n{MATCHES.read_text()}```" in page
    [source] = re.findall(r"```py\n(.*?)```", page, re.DOTALL)
    (path := tmp_path / "breakthrough.py").write_text(source)
    game = loaded(path)
    assert len(source.splitlines()) <= 60
    assert len(game.legal_actions(game.start({}))) == 16
