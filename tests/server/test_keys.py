"""Key files that were emptied, cut short or overwritten."""

import pytest

from games.core import InputError
from playground.common import paths as folder
from playground.common.ids import read_code
from tests.support.classroom import Host

DAMAGE = {
    "emptied": lambda key: b"",
    "one character": lambda key: b"x",
    "cut short": lambda key: key[: len(key) * 3 // 4],
    "zeros": lambda key: bytes(len(key)),
    "not text": lambda key: b"\xff\xfe" + key,
    "dashes": lambda key: b"-" * len(key),
    "huge": lambda key: key * 1000,
}


def damage(path, how):
    path.write_bytes(DAMAGE[how](path.read_bytes()))


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_secret_is_restored_from_its_copy(tmp_path, capsys, how):
    key = folder.secret_key(tmp_path)
    (tmp_path / "playground.sqlite3").touch()
    damage(tmp_path / "secret-key", how)
    assert folder.intact_keys(tmp_path) == {"secret": key}
    assert folder.secret_key(tmp_path) == key == (tmp_path / "secret-key").read_text()
    assert "has been restored" in capsys.readouterr().err
    assert not folder.was_secret_lost(tmp_path)


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_host_key_is_replaced(tmp_path, capsys, how):
    folder.host_key(tmp_path)
    damage(tmp_path / "host-key", how)
    assert len(read_code(key := folder.host_key(tmp_path))) == 12
    assert folder.host_key(tmp_path) == key
    assert capsys.readouterr().err.count("there is a new host key") == 1


def test_a_released_site_keeps_its_secret_and_gets_a_copy(tmp_path):
    (tmp_path / "playground.sqlite3").touch()
    (tmp_path / "secret-key").write_text(key := "0123456789abcdef" * 4)
    assert folder.secret_key(tmp_path) == key == (tmp_path / "secret-key.copy").read_text()
    assert not folder.was_secret_lost(tmp_path)


def test_another_sound_secret_is_taken_and_noted(tmp_path):
    folder.secret_key(tmp_path)
    (tmp_path / "playground.sqlite3").touch()
    (tmp_path / "secret-key").write_text(key := "0123456789abcdef" * 4)
    assert (folder.secret_key(tmp_path), folder.was_secret_lost(tmp_path)) == (key, True)


def test_a_damaged_secret_is_not_moved_to_postgresql(tmp_path):
    (tmp_path / "secret-key").write_text("x")
    with pytest.raises(InputError, match="secret-key is damaged"):
        folder.intact_keys(tmp_path)


def test_without_a_copy_the_host_key_brings_rooms_and_games_back(start_server, visit):
    server = start_server(lan=True)
    data, teacher, colleague = server.folder / "data", visit(server), visit(server)
    key = folder.host_key(data)
    host, game = Host(teacher, key=key), teacher.new_game(mode="local")
    colleague.headers["Via"] = "a proxy"
    assert colleague.post("/class/recover", {"key": key}).status == 403
    server.kill()
    for name in ("secret-key", "secret-key.copy"):
        damage(data / name, "emptied")
    server.start()

    assert f"enter the host key at {server.url}/class/recover" in server.read_log()
    assert "no longer recognises this browser" in teacher.get("/").text
    assert teacher.post("/class/recover", {"key": "wrong"}).status == 403
    assert teacher.get(host.path + "host/").status == 403
    assert host.path in teacher.post("/class/recover", {"key": key}).text
    assert host.connect()["room"]
    assert game in teacher.get("/games/").text
    assert "no longer recognises this browser" not in teacher.get("/").text
