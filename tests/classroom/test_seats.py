import re

import pytest

from tests.support.classroom import Host, Student, slide


def test_a_code_leads_to_its_room_however_it_is_typed(visit, host):
    for typed in (host.code, host.code.lower().replace(" ", ""), host.code.replace(" ", "-")):
        assert visit().get(f"/join?code={typed.replace(' ', '+')}").url.endswith(host.path)
    wrong = visit().get("/join?code=nope")
    assert wrong.status == 404
    assert "No room has that code" in wrong.text


def test_a_guesser_is_slowed_and_the_class_is_not(visit, host):
    guesser = visit()
    guesser.get("/")
    assert [guesser.get("/join/AAAAAA").status for _ in range(12)][-1] == 429
    assert visit().get("/join/" + host.code.replace(" ", "")).url.endswith(host.path)


def test_the_host_sees_who_is_here_under_names_that_differ(host, join):
    typed = ("Anna", "Аnna", " anna ", "李明", "<b>ليلى</b>")
    names = [join(name=name, namesake="").me["name"] for name in typed]
    assert names == ["Anna", "Аnna (2)", "anna (3)", "李明", "<b>ليلى</b>"]
    assert re.fullmatch(r"\w+ \w+", join(generate="").me["name"])
    frame = host.tab.until(lambda frame: sum(each["present"] for each in frame["students"]) == 6)
    assert [each["name"] for each in frame["students"]][:5] == names
    assert "<b>ليلى" not in host.visitor.get(host.path + "cards").text


def test_joining_again_keeps_the_seat(host, join):
    ada = join("Ada")
    assert Student(ada.visitor, host, "Somebody else").me == ada.me


def test_a_room_can_make_up_all_names(host, join):
    host.command("generate_names", True)
    assert join("Rude word").me["name"] != "Rude word"


def test_a_personal_code_moves_seat_and_game_to_a_new_device(visit, host, join):
    ada = join("Ada")
    host.start("same", "2048")
    played = slide(ada.open_game(), 3)
    again = join(personal=ada.me["code"].lower())
    assert again.me["id"] == ada.me["id"]
    tab = again.open_game()
    assert (again.game, tab.frame["view"]) == (ada.game, played["view"])
    slide(tab, 1)
    assert ada.tab.until(lambda frame: frame["me"] is None)
    assert ada.visitor.get(ada.game).status == 403
    assert visit().post(host.path, {"personal": "AAAA AAAA"}).status == 400


def test_the_host_frees_a_seat_for_a_new_device(visit, host, join):
    ada = join("Ada")
    host.start("same", "2048")
    game = ada.game_path()
    host.command("free", ada.me["id"])
    again = join(student=ada.me["id"])
    host.command("admit", again.me["id"])
    assert again.game_path(after=host.path) == game
    assert visit().post(host.path, {"student": ada.me["id"]}).status == 400
    assert visit().post(host.path, {"personal": ada.me["code"]}).status == 400


@pytest.mark.parametrize("barrier", ["lock", "same", "poll"])
def test_latecomers_wait_until_the_host_admits_them(host, join, barrier):
    host.start("free" if barrier == "lock" else barrier, "2048")
    host.command("lock", barrier == "lock")
    late = join("Late")
    assert (late.me["standing"], late.tab.frame["activity"]) == ("waiting", None)
    assert late.tab.refused_command("again") == "forbidden"
    host.command("admit", late.me["id"])
    assert late.activity(lambda activity: activity["plays"] or activity.get("question"))


def test_the_host_renames_removes_and_bans(host, join):
    ada, bob, eve = map(join, ("Ada", "Bob", "Eve"))
    host.start("free", "2048")
    games = [each.open_game() for each in (ada, bob, eve)]
    host.command("rename", {"student": ada.me["id"], "name": "Bob"})
    assert games[0].until(lambda frame: frame["players"][0]["name"] == "Bob (2)")
    host.command("remove", bob.me["id"])
    host.command("ban", eve.me["id"])
    assert games[2].until(lambda frame: frame["status"] == "finished")
    assert list(host.table(lambda table: len(table) == 1)) == ["Bob (2)"]
    assert Student(bob.visitor, host, "Bob").me["id"] == bob.me["id"]
    assert "banned" in eve.visitor.post(host.path, {"name": "Not Eve"}).text
    assert eve.visitor.post(host.path, {"personal": ada.me["code"]}).status == 400


def test_a_roster_is_read_checked_and_picked_from(visit, host, join):
    pasted = "Nachname\tVorname\nMüller\tJörg\nÖztürk\tAyşe\n"
    read = host.visitor.post(host.path + "roster", {"names": pasted})
    assert "Jörg Müller\nAyşe Öztürk" in read.text
    for expected in ("2 names were added", "0 names were added"):
        fields = {"names": "Jörg Müller\r\nAyşe Öztürk", "add": ""}
        assert expected in host.visitor.post(host.path + "roster", fields).text
    listed = host.student("Ayşe Öztürk")
    assert (listed["standing"], listed["present"]) == ("listed", False)
    assert join(student=listed["id"]).me["name"] == "Ayşe Öztürk"
    offered = visit().get(host.path).text
    assert "Jörg" in offered
    assert "Ayşe" not in offered


def test_only_hosts_reach_the_hosts_pages(visit, host, join):
    pages = ["host/", "wall/", "roster", "cards", "results.csv", "plan/free/2048"]
    for other in (visit(), join("Ada").visitor, Host(visit()).visitor):
        assert {other.get(host.path + page).status for page in pages} == {403}
        posts = ["delete", "replace-link", "roster", "results/1/void"]
        assert {other.post(host.path + page, {}).status for page in posts} == {403}
        assert other.connect(host.path + "host/").receive("error")["code"] == "not_host"
    assert visit().connect(host.path).receive("error")["code"] == "no_seat"


def test_the_private_link_restores_the_host_until_it_is_replaced(visit, host):
    tablet = visit()
    assert tablet.get(host.private_link).url.endswith(host.path + "host/")
    tab = tablet.connect(host.path + "host/")
    assert tab.command("title", " 9b  maths ")["room"]["title"] == "9b maths"
    host.visitor.post(host.path + "replace-link", {})
    assert tab.receive("error")["code"] == "not_host"
    assert visit().get(host.private_link).status == 404


def test_one_seats_flood_slows_nobody_else(host, join):
    ada, bob = join("Ada"), join("Bob")
    assert "rate" in [ada.tab.refused_command("again") for _ in range(60)]
    assert bob.tab.refused_command("again") == "forbidden"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("start", {"format": "tournament", "game": "2048"}),
        ("start", {"plan": 10**6}),
        ("start", "free"),
        ("rename", {"student": 10**6, "name": "x"}),
        ("title", "x" * 61),
        ("void", {"voided": True}),
        ("enlarge", {"bout": 1}),
        ("end", None),
        ("dance", None),
    ],
)
def test_a_bad_command_is_refused_with_a_reason(host, name, value):
    assert host.tab.refused_command(name, value) != "internal"


def test_on_a_network_a_room_needs_the_key_that_the_terminal_prints(start_server, visit):
    server = start_server(lan=True)
    key = re.search(r"Host key\W+([A-Z0-9 -]+)", server.log.read_text())[1]
    teacher = visit(server)
    assert teacher.post("/class/", {}).status == 403
    assert "not the host key" in teacher.post("/class/", {"key": "guess"}).text
    first = Host(teacher, key=key.lower())
    assert Host(teacher).path != first.path
    assert Student(visit(server), first, "Ada").me["standing"] == "seated"
