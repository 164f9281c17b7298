"""Databases as a release left them, each with what its server exported."""

import json
import sys

import pytest

from tests.support.bots import Relay, unzipped
from tests.support.classroom import Host, slide
from tests.support.server import Server
from tests.support.stored import FOLDER, check_site, load_database, return_as_teacher, unpack_site

pytestmark = pytest.mark.one_process


@pytest.mark.parametrize("name", ["database-1"])
def test_an_old_database_is_backed_up_and_opens_whole(name, tmp_path, visit):
    known = json.loads((FOLDER / f"{name}.json").read_text())
    (data := tmp_path / "data").mkdir()
    load_database(data, (FOLDER / f"{name}.sql").read_text())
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


def test_a_site_with_rows_in_every_table_opens_whole_and_its_old_relay_plays(
    tmp_path, start_server, visit
):
    known = unpack_site(tmp_path)
    server = start_server(env={"PLAYGROUND_DATA_DIR": str(tmp_path / "data")})
    check_site(teacher := return_as_teacher(visit(server), known), known, tmp_path)

    relay = tmp_path / "relay.py"
    relay.write_text(unzipped((tmp_path / "downloads/bot.zip").read_bytes())[relay.name], "utf-8")
    link = teacher.url + known["answers"]["/bots/2048/history"]["link"] + "?size=2&games=1&seed=7"
    with Relay(tmp_path, link, command=[sys.executable, "-I", "-S", relay]) as playing:
        [result] = playing.results()
    assert result["score"] == teacher.get("/bots/2048/history").json()["runs"][0]["mean"] > 0
