import html
import json
import re

import pytest

from playground.classroom.formats.same_seed import SameSeed
from tests.support.gradebook import add_class, identifiers_of
from tests.support.roles import id_in

CLASS = [("Zoë Abel", "007x1"), ("Bo Li", "007x2"), ("Bo Li", "007x3")]
KEPT = {"Zoë Abel": "007x1", "Bo Li": "007x2", "Bo Li (2)": "007x3"}


def mend(host, **fields):
    return host.visitor.post(host.path + "ids", fields)


def field_of(host, name):
    return f"seat-{host.student(name)['id']}"


def test_a_list_that_is_added_again_finds_its_students_by_id(host, join):
    join("Zoe Abel")
    host.add_names("Cy Ng")
    assert "2 names were added. 2 were in" in add_class(host, [*CLASS, ("Ng Cy", "c")]).text
    assert identifiers_of(host) == KEPT | {"Cy Ng": "c"}
    again = [("Bo Li", "007x4"), ("Bo Li", "007X3"), ("Zoë Berg", "007x1"), ("Bo Li", "007x2")]
    assert "1 name was added. 3 were in" in add_class(host, again).text
    assert "0 names were added" in host.add_names("Bo Li", "Bo Li", "Zoë Abel").text
    assert identifiers_of(host) == KEPT | {"Cy Ng": "c", "Bo Li (3)": "007x4"}


def test_a_list_that_would_double_or_swap_students_changes_nothing(host):
    add_class(host, CLASS)
    for rows, cause in [
        ([("Al Ash", "1"), ("Zoë Abel", "7x1")], "'Zoë Abel' has another ID"),
        ([("Al Ash", "007x1")], "'Zoë Abel' and 'Al Ash' have the same ID"),
        ([("Al Ash", "a"), ("Cy Ng", "A")], "'Al Ash' and 'Cy Ng' have the same ID"),
        ([("Al Ash", "=1+1")], "Check the ID of 'Al Ash'"),
        ([("Al Ash", "1" * 255)], "at most 254"),
        ([("Al\nAsh", "1")], "do not pair up"),
    ]:
        answer = add_class(host, rows)
        assert (answer.status, cause in html.unescape(answer.text)) == (400, True), cause
    assert identifiers_of(host) == KEPT


@pytest.mark.parametrize("is_in_use", [False, True])
def test_namesakes_whose_seats_are_in_use_get_their_ids_from_the_host(host, join, is_in_use):
    host.add_names("Bo Li", "Bo Li")
    card = host.student("Bo Li (2)")["code"]
    if is_in_use:
        join("Bo Li")
    add_class(host, CLASS)
    if is_in_use:
        assert identifiers_of(host) == KEPT | {"Bo Li": "", "Bo Li (2)": ""}
        assert "These students share a name" in host.visitor.get(host.path + "ids").text
        mend(host, **{field_of(host, "Bo Li"): "007x3"})
        add_class(host, CLASS)
        assert identifiers_of(host) == KEPT | {"Bo Li": "007x3", "Bo Li (2)": "007x2"}
    else:
        assert identifiers_of(host) == KEPT
        host.student("Zoë Abel")
        assert host.student("Bo Li (2)")["code"] != card


def test_a_namesake_finds_their_seat_by_their_own_id(host, join, visit):
    add_class(host, CLASS)
    door = visit()
    page = door.get(host.path).text
    assert re.findall(r'name="student"[^>]*><bdi>([^<]*)', page) == ["Bo Li", "Zoë Abel"]
    for asked in {"student": host.student("Bo Li (2)")["id"]}, {"name": "li bo"}:
        answer = door.post(host.path, asked)
        assert (answer.status, "Which <bdi>Bo Li</bdi> are you?" in answer.text) == (409, True)
        assert "007x" not in answer.text
    assert (
        "Nobody of this name" in door.post(host.path, {"name": "Bo Li", "identifier": "007x1"}).text
    )
    assert join("Bo Li", identifier=" 007X3").me["name"] == "Bo Li (2)"
    assert door.post(host.path, {"name": "Bo Li"}).status == 409

    # Like a name, an ID opens no seat that is in use.
    own = {"name": "Bo Li", "identifier": "007x3"}
    assert "Are you <bdi>Bo Li (2)</bdi>?" in door.post(host.path, own).text
    assert join(**own, claim="").me["standing"] == "waiting"

    zoe = join("Zoë Abel")
    assert zoe.visitor.post(host.path + "?change", {"name": "Bo Li"}).status == 409
    zoe.visitor.post(host.path + "?change", {"name": "Bo Li", "identifier": "007x2"})
    zoe.tab.until(lambda frame: frame["me"]["name"] == "Bo Li")
    assert identifiers_of(host) == KEPT

    guesses = [door.post(host.path, own | {"identifier": n}).text for n in range(100, 140)]
    assert any("Too many wrong codes" in each for each in guesses)


def test_ids_reach_no_classmate_wall_or_log_and_go_with_the_room(server, host, join, visit):
    listed = "Name,ID,Email\nZoë Abel,007x1,zoe@unkept.example\nCy Ng,007x9,cy@unkept.example"
    preview = host.visitor.post(host.path + "roster", {"names": listed, "keep": "2"}).text
    assert re.findall(r'name="identifier" [^>]*value="(\w+)"', preview) == ["007x1", "007x9"]
    add_class(host, CLASS)
    zoe, bo = join("Zoë Abel"), join("Bo Li", identifier="007x2")
    host.start(SameSeed.name, "2048")
    game = zoe.game_path()
    seen = [json.dumps(each) for each in (host.connect(), zoe.open_game().frame, bo.activity())]
    host.end()
    seen += [json.dumps(each.tab.frame) for each in (host, zoe, bo)]
    for page in ("host/", "wall/", "cards", "results", "results.csv", "gradebook"):
        seen.append(host.visitor.get(host.path + page).text)
    for visitor in (zoe.visitor, visit()):
        seen += [visitor.get(path).text for path in (host.path, host.path + "results", game)]
        seen.append(visitor.get(game + "export").text)
        for page in ("ids", "gradebook", "gradebook/moodle.csv", "gradebook/workbook.xlsx"):
            assert visitor.get(host.path + page).status == 403
    assert not [text for text in seen if "007x" in text]
    assert not re.search("007x|unkept", server.read_log())

    stored = "SELECT identifier FROM classroom_student WHERE room_id = ?"
    assert len(server.run_sql(stored, id_in(host.path))) == 3
    host.visitor.post(host.path + "delete", {})
    assert not server.run_sql(stored, id_in(host.path))


def test_the_host_mends_swaps_and_removes_ids_and_a_merge_keeps_one(host, join):
    add_class(host, CLASS)
    first, second = field_of(host, "Bo Li"), field_of(host, "Bo Li (2)")
    refused = mend(host, **{first: "007x3"})
    assert (refused.status, "have the same ID" in refused.text) == (400, True)
    assert identifiers_of(host) == KEPT
    mend(host, **{first: "007x3", second: "007x2"})
    nickname = join("Zo").me["id"]
    host.command("merge", {"student": host.student("Zoë Abel")["id"], "into": nickname})
    assert identifiers_of(host) == KEPT | {"Bo Li": "007x3", "Bo Li (2)": "007x2"}
    mend(host, remove="")
    assert identifiers_of(host) == dict.fromkeys(KEPT, "")
    assert host.visitor.get(host.path + "gradebook/canvas.csv").status == 400
