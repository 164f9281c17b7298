"""Who a student is: one to a browser, and one to a name on the class list."""

import re

import pytest

from tests.support.bots import Editor, editor_path
from tests.support.classroom import Host, Student, exported, slide


@pytest.fixture
def listed(host):
    """The class list's seats, as the host sees them."""
    host.add_names("Ada Lovelace", "Bob Moog", "Lena Koch")
    return {
        name.split()[0]: host.student(name) for name in ("Ada Lovelace", "Bob Moog", "Lena Koch")
    }


def leave(student):
    assert student.tab.command("leave")["me"] is None


def draft_of(student, host):
    return Editor(student.visitor, editor_path(host)).config["draft"]["text"]


def recovery_code(visitor):
    return re.search(r'recovery-code">([^<]+)', visitor.get("/games/").text)[1]


def test_picking_names_collects_no_code_that_lasts(visit, host, join, listed):
    eve, seen = visit(), []
    for name in ("Ada", "Bob"):
        picked = Student(eve, host, student=listed[name]["id"])
        seen.append(picked.me["code"])
        leave(picked)
    assert not set(seen) & {each["code"] for each in listed.values()}
    assert "Ada Lovelace" in visit().get(host.path).text
    join(student=listed["Ada"]["id"])
    assert [eve.post(host.path, {"personal": code}).status for code in seen] == [400, 400]


def test_the_card_takes_the_seat_from_whoever_picked_its_name(visit, host, join, listed):
    eve = join(student=listed["Ada"]["id"])
    link = Editor(eve.visitor, editor_path(host)).config["seat"]["link"]
    ada = join(personal=listed["Ada"]["code"])
    assert (ada.me["id"], ada.me["code"]) == (eve.me["id"], listed["Ada"]["code"])
    assert eve.visitor.post(host.path, {"personal": eve.me["code"]}).status == 400
    assert Editor(ada.visitor, editor_path(host)).config["seat"]["link"] != link


def test_a_picked_seat_has_a_code_of_its_own_for_another_device(host, join, listed):
    ada = join(student=listed["Ada"]["id"])
    assert join(personal=ada.me["code"]).me == ada.me


def test_a_freed_seat_and_its_source_go_only_to_whom_the_host_admits(visit, host, join):
    ada = join("Ada")
    Editor(ada.visitor, editor_path(host)).save("my secret")
    host.command("free", ada.me["id"])
    eve, again = join(student=ada.me["id"]), join("ada")
    assert eve.me["request"] != again.me["request"]
    assert eve.visitor.get(editor_path(host)).status == 403
    host.command("admit")
    host.command("admit", again.me["id"])
    assert again.tab.until(lambda frame: frame["me"]["id"] == ada.me["id"])
    assert draft_of(again, host) == "my secret"
    assert eve.tab.until(bool)["me"]["standing"] == "waiting"
    assert visit().post(host.path, {"personal": ada.me["code"]}).status == 400
    frame = host.command("remove", eve.me["id"])
    assert [each["name"] for each in frame["students"]] == ["Ada"]


def test_a_browser_gets_no_second_ranked_attempt(host, join):
    scout, anna = join("Scout"), join("Anna")
    leave(anna)
    host.start("same", "2048")
    slide(scout.open_game(), 2)
    for _while_seated_and_removed in range(2):
        refused = scout.visitor.post(host.path, {"personal": anna.me["code"]})
        assert "takes part as Scout" in refused.text
        host.command("remove", scout.me["id"])
    assert "takes part as" in scout.visitor.post(host.path, {"name": "Anna", "claim": ""}).text
    host.end()
    assert Student(scout.visitor, host, personal=anna.me["code"]).me["name"] == "Anna"


def test_a_new_name_replaces_a_seat_that_was_never_used(host, join):
    scout = join("Scout")
    leave(scout)
    assert Student(scout.visitor, host, "Anna").me["standing"] == "seated"
    assert scout.visitor.post(host.path, {"personal": scout.me["code"]}).status == 400
    host.student("Anna")
    assert len(host.tab.frame["students"]) == 1


def test_a_browser_that_has_played_needs_the_host_to_be_somebody_else(host, join):
    ada = join("Ada")
    host.start("free", "2048")
    ada.game_path()
    leave(ada)
    assert Student(ada.visitor, host, "Bob").me["standing"] == "waiting"
    assert host.student("Bob")["was"] == "Ada"


@pytest.mark.parametrize("typed", ["Lena Koch", " lena  KOCH", "Koch, Lena"])
def test_typing_a_listed_name_takes_its_seat(join, listed, typed):
    assert join(typed).me["id"] == listed["Lena"]["id"]


def test_a_taken_name_asks_and_makes_no_second_seat(visit, host, join, listed):
    lena = join("Lena Koch")
    for fields in ({}, {"namesake": ""}):
        asked = visit().post(host.path, {"name": "Lena Koch", **fields})
        assert (asked.status, "Are you" in asked.text) == (409, True)
    again = join(name="Lena Koch", claim="")
    host.command("admit", again.me["id"])
    me = again.tab.until(lambda frame: frame["me"]["standing"] == "seated")["me"]
    assert me["id"] == lena.me["id"]
    assert me["code"] not in (lena.me["code"], listed["Lena"]["code"])
    assert join(personal=listed["Lena"]["code"]).me["id"] == me["id"]


def test_after_a_wrong_tap_the_name_goes_back_and_the_game_stays(host, join, listed):
    bob = join(student=listed["Ada"]["id"])
    host.start("free", "2048")
    slide(bob.open_game(), 3)
    assert bob.visitor.post(host.path + "?change", {"student": listed["Bob"]["id"]}).status == 200
    assert list(host.table(lambda table: "Bob Moog" in table)) == ["Bob Moog"]
    assert slide(bob.visitor.open(bob.game), 1)["players"][0]["name"] == "Bob Moog"
    assert join(student=listed["Ada"]["id"]).game_path() != bob.game
    host.end()
    late = bob.visitor.post(host.path + "?change", {"student": listed["Lena"]["id"]})
    assert "ask the host" in late.text


def test_the_host_puts_a_wrongly_picked_name_back(host, join, listed):
    eve = join(student=listed["Ada"]["id"])
    host.start("free", "2048")
    eve.game_path()
    host.command("unpick", eve.me["id"])
    assert host.student("Ada Lovelace")["standing"] == "listed"
    [name] = host.table()
    assert eve.tab.until(lambda frame: frame["me"]["name"] == name != "Ada Lovelace")


def test_a_ban_gives_back_a_name_that_was_only_picked(host, join, listed):
    eve = join(student=listed["Ada"]["id"])
    host.command("ban", eve.me["id"])
    assert "banned" in eve.visitor.post(host.path, {"name": "Eve"}).text
    assert join("Ada Lovelace").me["standing"] == "seated"


def test_a_list_added_later_adopts_the_seats_with_its_names(host, join):
    lena = join("lena koch")
    assert "1 name" in host.add_names("Lena Koch", "Bob Moog").text
    seat = host.student("Lena Koch")
    assert (seat["id"], len(host.tab.frame["students"])) == (lena.me["id"], 2)
    assert seat["code"] != lena.me["code"]
    assert join(personal=lena.me["code"]).me["id"] == seat["id"]


def test_merged_seats_keep_all_results_and_the_first_of_two_attempts(host, join, listed):
    first = join("Lena Koch")
    second = join("Leni")
    host.start("same", "2048")
    score = slide(first.open_game(), 10)["view"]["score"]
    slide(second.open_game(), 30)
    host.end()
    leave(first)
    host.start("free", "2048")
    game = second.game_path(after=second.game)
    host.command("merge", {"student": second.me["id"], "into": first.me["id"]})
    me = second.tab.until(lambda frame: frame["me"]["name"] == "Lena Koch")["me"]
    assert me["code"] == second.me["code"]
    assert slide(second.visitor.open(game), 10)["players"][0]["name"] == "Lena Koch"
    host.end()
    own = [row for row in exported(host) if row["Student"].startswith("Len")]
    assert [(row["Student"], row["No."], row["Place"], row["Note"]) for row in own] == [
        ("Lena Koch", "1", "1", "unfinished"),
        ("Lena Koch", "1", "", "second attempt"),
        ("Lena Koch", "2", "1", ""),
    ]
    assert int(own[0]["Score"]) == score
    assert join(personal=listed["Lena"]["code"]).me["id"] == me["id"]


@pytest.mark.parametrize("way", ["undo", "code", "list", "name"])
def test_a_removal_can_be_undone_with_nothing_lost(host, join, listed, way):
    ada = join(student=listed["Ada"]["id"])
    Editor(ada.visitor, editor_path(host)).save("my bot")
    host.command("remove", ada.me["id"])
    assert ada.visitor.get(editor_path(host)).status == 403
    if way == "undo":
        host.command("undo", ada.me["id"])
    elif way == "code":
        ada = join(personal=ada.me["code"])
    elif way == "list":
        host.add_names("Ada Lovelace")
    else:
        ada = join(name="Ada Lovelace", claim="")
        host.command("admit", ada.me["id"])
    assert draft_of(ada, host) == "my bot"


def test_only_a_removed_seat_without_results_is_deleted(host, join):
    ada = join("Ada")
    host.start("free", "2048")
    ada.game_path()
    host.end()
    rude = join("Rude word")
    assert host.tab.refused_command("erase", rude.me["id"]) == "invalid"
    for student in (ada, rude):
        host.command("remove", student.me["id"])
    assert host.tab.refused_command("erase", ada.me["id"]) == "forbidden"
    assert [each["name"] for each in host.command("erase", rude.me["id"])["students"]] == ["Ada"]


def test_made_up_names_keep_the_class_list_to_the_host(visit, host, join, listed):
    host.command("generate_names", True)
    host.add_names("Zoë Zander")
    stranger = visit()
    assert not re.search("Lovelace|Zander", stranger.get(host.path).text)
    assert stranger.post(host.path, {"student": listed["Ada"]["id"]}).status == 400
    assert join("Ada Lovelace").me["id"] != listed["Ada"]["id"]
    ada = join(personal=listed["Ada"]["code"])
    assert "Ada" not in ada.me["name"]
    host.start("free", "2048")
    assert "Lovelace" not in str(ada.open_game().frame)
    assert "Ada Lovelace" in host.visitor.get(host.path + "cards").text
    names = {row["On the class list"]: row["Student"] for row in exported(host)}
    assert names["Ada Lovelace"] == ada.me["name"]


def test_a_locked_room_shows_no_names_but_knows_a_typed_one(visit, host, join, listed):
    host.command("lock", True)
    assert "Lovelace" not in visit().get(host.path).text
    assert "Lovelace" not in visit().post(host.path, {"student": listed["Ada"]["id"]}).text
    me = join("Ada Lovelace").me
    assert (me["id"], me["standing"]) == (listed["Ada"]["id"], "waiting")


def test_replacing_the_link_ends_host_rights_from_the_recovery_code(visit, host):
    teacher, early, late = host.visitor, visit(), visit()
    game, other = teacher.new_game("2048"), Host(teacher)
    code = recovery_code(teacher)
    early.post("/games/recover", {"code": code})
    assert early.get(host.path + "host/").status == 200
    assert teacher.post(host.path + "replace-link", {}).url.endswith(host.path + "host/")
    late.post("/games/recover", {"code": code})
    for room in (host, other):
        assert {each.get(room.path + "host/").status for each in (early, late)} == {403}
        assert room.connect()["room"]
        assert early.connect(room.path + "host/").receive("error")["code"] == "not_host"
    assert game in teacher.get("/games/").text
    assert slide(teacher.open(game), 1)["view"]["moves"] == 1


def test_a_card_asks_whose_work_is_on_its_seat(visit, host, join, listed):
    bob = join(student=listed["Ada"]["id"])
    Editor(bob.visitor, editor_path(host)).save("Bob's secret")
    host.start("same", "2048")
    slide(bob.open_game(), 3)
    assert visit().post(host.path, {"personal": listed["Ada"]["code"]}).status == 409
    ada = join(personal=listed["Ada"]["code"], was_me="no")
    assert (ada.me["name"], ada.me["standing"]) == ("Ada Lovelace", "waiting")
    host.command("admit")
    assert ada.game_path(after=host.path) != bob.game
    assert slide(bob.visitor.open(bob.game), 1)["view"]["moves"] == 4
    host.end()
    assert draft_of(bob, host) == "Bob's secret"
    assert "secret" not in ada.visitor.get(editor_path(host)).text


def test_a_card_carries_on_the_students_own_game(host, join, listed):
    phone = join(student=listed["Ada"]["id"])
    host.start("same", "2048")
    game = phone.game_path()
    assert join(personal=listed["Ada"]["code"], was_me="yes").game_path() == game


@pytest.mark.parametrize("way", ["leave", "ban"])
def test_a_game_that_was_never_played_does_not_hold_a_wrong_name(host, join, listed, way):
    host.start("free", "2048")
    bob = join(student=listed["Ada"]["id"])
    bob.open_game()
    if way == "leave":
        leave(bob)
        assert Student(bob.visitor, host, "Bob Moog").me["standing"] == "seated"
    else:
        host.command("ban", bob.me["id"])
    assert join(student=listed["Ada"]["id"]).game_path() != bob.game


def test_a_removed_browser_takes_no_other_name_during_its_attempt(host, join, listed):
    scout = join("Scout")
    host.start("same", "2048")
    scout.game_path()
    host.command("remove", scout.me["id"])
    assert "takes part as" in scout.visitor.post(host.path, {"student": listed["Ada"]["id"]}).text


def test_a_removed_browser_can_type_its_earlier_name(host, join, listed):
    eve = join("Eve")
    leave(eve)
    Student(eve.visitor, host, personal=listed["Ada"]["code"])
    host.command("remove", listed["Ada"]["id"])
    assert eve.visitor.post(host.path, {"name": "Eve"}).status == 409


def test_a_list_knows_its_names_in_the_other_order(host, join):
    join("Meier Tom")
    host.add_names("Li Na")
    host.add_names("Tom Meier", "Na Li", "Li Na")
    assert [each["name"] for each in host.connect()["students"]] == ["Tom Meier", "Li Na", "Na Li"]


def test_made_up_names_hold_for_freed_and_removed_seats(visit, host, join, listed):
    ada = join(student=listed["Ada"]["id"])
    Editor(ada.visitor, editor_path(host)).save("work")
    host.command("free", ada.me["id"])
    host.command("remove", listed["Bob"]["id"])
    host.command("generate_names", True)
    assert visit().post(host.path, {"student": ada.me["id"]}).status == 400
    for name in ("Ada", "Bob"):
        assert listed[name]["name"] != join(personal=listed[name]["code"]).me["name"]


def test_a_name_that_is_put_back_was_absent(host, join, listed):
    eve = join(student=listed["Ada"]["id"])
    host.start("free", "2048")
    eve.game_path()
    host.end()
    host.command("unpick", eve.me["id"])
    assert {row["Student"]: row["Note"] for row in exported(host)}["Ada Lovelace"] == "absent"


@pytest.mark.parametrize("moves", [(0, 30), (30, 12)], ids=["one untouched", "both played"])
def test_the_attempt_that_was_played_first_counts_until_the_host_takes_the_other(host, join, moves):
    seats = [join("Anna"), join("Scout")]
    host.start("same", "2048")
    scores = [slide(seats[at].open_game(), moves[at])["view"]["score"] for at in (1, 0)]
    host.end()
    host.command("merge", {"student": seats[1].me["id"], "into": seats[0].me["id"]})

    def places():
        return {int(row["Score"]): row["Place"] for row in exported(host)}

    assert places() == {scores[0]: "1", scores[1]: ""}
    other = host.activity()["standings"]["rows"][1]["entrant"]
    host.command("void", {"entrant": other, "voided": False})
    assert places() == {scores[0]: "", scores[1]: "1" if scores[1] else ""}


def test_a_merge_keeps_the_better_place_in_a_tournament(host, join):
    seats = {name: join(name).me["id"] for name in "AB"}
    host.start("tournament", "othello", system="knockout")
    [tile] = host.activity()["tiles"]
    winner, loser = sorted(tile["players"], key=lambda each: -each["entrant"])
    host.command("award", {"bout": tile["bout"], "entrant": winner["entrant"]})
    host.end()
    host.command("merge", {"student": seats[loser["name"]], "into": seats[winner["name"]]})
    assert [row["Place"] for row in exported(host)] == ["1", ""]


def test_merging_two_listed_seats_puts_the_other_name_back(host, join, listed):
    bob = join(student=listed["Ada"]["id"])
    host.start("free", "2048")
    slide(bob.open_game(), 10)
    host.end()
    host.command("merge", {"student": bob.me["id"], "into": listed["Bob"]["id"]})
    rows = {row["Student"]: (row["Place"], row["Note"]) for row in exported(host)}
    assert (rows["Bob Moog"], rows["Ada Lovelace"]) == (("1", ""), ("", "absent"))
    assert join(personal=listed["Ada"]["code"]).me["name"] == "Ada Lovelace"


def test_umlauts_may_be_spelled_out(host, join):
    host.add_names("Jörg Müßig")
    assert join("joerg muessig").me["name"] == "Jörg Müßig"


def test_made_up_names_cover_listed_students_who_are_in_and_can_be_taken_back(host, join, listed):
    ada = join(student=listed["Ada"]["id"])
    assert "Lovelace" not in str(
        [each["name"] for each in host.command("generate_names", True)["students"]]
    )
    host.command("generate_names", False)
    assert host.student("Ada Lovelace")["id"] == ada.me["id"]


def test_seat_cards_carry_no_address_that_phones_cannot_reach(host, listed):
    cards = host.visitor.get(host.path + "cards").text
    assert listed["Ada"]["code"] in cards
    assert "127.0.0.1" not in cards
    assert "data:image/svg" not in cards
