"""A seat's bots when the seat changes hands, or is merged with another."""

import csv
import functools
import io

import pytest

from tests.support.bots import Editor, SocketBot, apply, editor_path, unzipped
from tests.support.classroom import Host, Student


@pytest.mark.parametrize("how", ["free", "remove", "leave"])
def test_whoever_loses_a_seat_keeps_neither_its_source_nor_a_link_nor_a_bot(
    visitors, impatient_server, how
):
    visit = functools.partial(visitors, impatient_server)
    host = Host(visit())
    ada = Student(visit(), host, "Ada")
    editor = Editor(ada.visitor, editor_path(host))
    links = [editor.config["seat"]["link"], editor.practice_link()]
    editor.save("secret")
    entered, practising = (SocketBot(visit(), link) for link in links)
    practising.next()
    ada.tab.command("leave") if how == "leave" else host.command(how, ada.me["id"])
    assert {ada.visitor.get(editor.path + path).status for path in ("", "versions/2")} == {403}
    for bot in (entered, practising):
        assert bot.tab.receive("error")["code"] == "no_seat"
        path = f"/bots/{bot.granted['token']}/?version=1&game=2048"
        assert visit().connect(path, origin=None).receive("error")["code"] == "no_seat"
    assert apply(visit(), links[1]).json()["code"] == "no_seat"


def test_a_freed_seat_goes_only_to_whom_the_host_admits_with_new_links(visit, host):
    ada = Student(visit(), host, "Ada")
    editor = Editor(ada.visitor, editor_path(host))
    old = [editor.config["seat"]["link"], editor.practice_link(size=2)]
    run = apply(visit(), old[1]).json()["token"]
    editor.save("secret")
    host.command("free", ada.me["id"])

    relay = SocketBot(visit(), host.path, "Ada")
    assert relay.welcome["waiting"]
    stranger = visit()
    stranger.post(host.path, {"personal": relay.granted["code"]})
    assert stranger.get(editor.path).status == 403

    owner = Student(visit(), host, "Ada")
    assert owner.visitor.get(editor.path).status == 403
    host.command("admit", owner.me["id"])
    again = Editor(owner.visitor, editor.path)
    assert again.config["draft"]["text"] == "secret"
    assert SocketBot(visit(), again.practice_link(size=2)).play()["tally"]["moves"]
    assert [apply(visit(), link).json()["code"] for link in old] == ["no_seat"] * 2
    socket = visit().connect(f"/bots/{run}/?version=1", origin=None)
    assert socket.receive("error")["code"] == "no_seat"


def test_merged_seats_keep_every_text_and_score_and_which_version_played(visit, host):
    ada, twin = (Student(visit(), host, name) for name in ("Ada", "Ada again"))
    editors, scores = [Editor(each.visitor, editor_path(host)) for each in (ada, twin)], []
    for number, editor in enumerate(editors):
        editor.save(f"first {number}")
        scores.append(SocketBot(visit(), editor.practice_link(size=2, seed=number)).play()["score"])
        editor.save(f"draft {number}", keep=False)
    Editor(twin.visitor, editor_path(host, "pacman")).save("only one")
    bot = SocketBot(visit(), editors[1].config["seat"]["link"], source=1)
    host.start("same", "2048", size=2, players="bots")
    bot.play()
    host.end()

    host.command("merge", {"student": twin.me["id"], "into": ada.me["id"]})
    merged = Editor(twin.visitor, editor_path(host))
    history = merged.get("history")
    texts = {
        each["number"]: merged.get(f"versions/{each['number']}")["text"]
        for each in history["versions"]
    }
    assert sorted(texts.values()) == ["", "draft 0", "first 0", "first 1"]
    assert merged.config["draft"]["text"] == "draft 1"
    assert [run["mean"] for run in history["runs"]] == scores[::-1]
    assert all(visit().get(run["games"][0]["url"]).status == 200 for run in history["runs"])
    assert Editor(twin.visitor, editor_path(host, "pacman")).config["draft"]["text"] == "only one"
    files = unzipped(host.visitor.get(editor_path(host).replace("2048/", "sources.zip")).body)
    [played] = csv.DictReader(io.StringIO(files["games.csv"]))
    assert (played["name"], texts[int(played["version"])]) == ("Ada", "first 1")
