"""Databases as a release left them, each with what its server exported."""

import contextlib
import json
import sqlite3
from pathlib import Path

import pytest

from tests.support.classroom import Host, slide
from tests.support.server import Server

FOLDER = Path(__file__).parent


@pytest.mark.parametrize("name", ["database-1"])
def test_an_old_database_is_backed_up_and_opens_whole(name, tmp_path, visit):
    known = json.loads((FOLDER / f"{name}.json").read_text())
    (data := tmp_path / "data").mkdir()
    with contextlib.closing(sqlite3.connect(data / "playground.sqlite3")) as database:
        database.executescript((FOLDER / f"{name}.sql").read_text())
    server = Server(tmp_path).start()
    try:
        owner = visit(server)
        listed = owner.post("/games/recover", {"code": known["recovery_code"]}).text
        for path, record in known["exports"].items():
            assert path in listed
            assert owner.get(path + "export").json() == record
            tab = owner.open(path)
            if record["game"] == "2048":
                assert slide(tab, 1)["seq"] == len(record["log"]) + 2
        [bot], [left] = owner.open(known["show"]).frame["players"], known["show_views"]
        assert bot["view"] | {"last": None} == left | {"last": None}  # That is only animation.
        assert Host(owner).code
    finally:
        server.kill()
    assert len(list(data.glob("backup-*.sqlite3"))) == 1
    assert "Traceback" not in server.log.read_text()
