import pytest

from games.core.record import read_record, verify
from tests.support.classroom import Host, slide, take_turns


def has_boards(activity):
    return activity["tiles"] and all("view" in tile for tile in activity["tiles"])


@pytest.mark.parametrize("game", ["backgammon", "2048", "pacman"])
def test_free_play_opens_on_every_screen_and_the_wall_has_an_opinion(host, join, game):
    students = [join("Ada"), join("Bob")]
    host.start("free", game)
    tabs = [each.open_game() for each in students]
    assert tabs[0].frame["seed_hash"] != tabs[1].frame["seed_hash"]
    if game == "backgammon":
        while not tabs[0].until(lambda frame: frame["actor"] == 0)["legal"]["steps"]:
            tabs[0].act("roll")
    host.command("enlarge", {"bout": host.activity(has_boards)["tiles"][0]["bout"]})

    def options(activity):
        return ((activity["spotlight"] or {}).get("opinion") or {}).get("options")

    assert len(options(host.activity(options))) > 1
    host.end()
    assert tabs[1].until(lambda frame: frame["status"] == "finished")


def test_free_play_has_hints_and_more_games(host, join):
    ada = join("Ada")
    host.start("free", "2048", size=3)
    tab = ada.open_game()
    tab.send(type="hint", seq=tab.frame["seq"])
    assert tab.receive("hint")["decision"]["action"] in "NESW"
    score = slide(tab, 1000)["view"]["score"]
    ada.activity(lambda activity: activity["may_repeat"])
    ada.tab.command("again")
    assert ada.open_game(after=ada.game).frame["view"]["moves"] == 0
    assert host.table(lambda table: table["Ada"]["cells"][1] == 2)["Ada"]["cells"] == [score, 2]


def test_same_tiles_are_ranked_by_score_and_can_be_voided(host, join):
    students = [join(name) for name in ("Ada", "Bob", "Cem")]
    host.start("same", "2048")
    tabs = [each.open_game() for each in students]
    views = [slide(tab, moves)["view"] for tab, moves in zip(tabs, (30, 30, 12), strict=True)]
    assert views[0] == views[1]
    host.end()
    table = host.table()
    assert [table[name]["place"] for name in ("Ada", "Bob", "Cem")] == [1, 1, 3]
    assert table["Ada"]["cells"] == [views[0]["score"]]
    host.command("void", {"entrant": table["Ada"]["entrant"], "voided": True})
    assert [host.table()[name]["place"] for name in ("Ada", "Bob", "Cem")] == [None, 1, 2]


def test_same_dice_are_ranked_by_equity_lost(host, join):
    ada, bob, idle = join("Ada"), join("Bob"), join("Idle")
    host.start("same", "backgammon", level="beginner")
    for student, turns in ((ada, 400), (bob, 3)):
        take_turns(student.open_game(), turns)
    idle.open_game()
    host.end()
    table = host.table()
    per_move, lost, moves, _points = table["Ada"]["cells"]
    assert lost > 0.5
    assert per_move == pytest.approx(lost / moves, abs=1e-3)
    assert [(row["place"], row["note"]) for row in table.values()] == [
        (1, ""),
        (None, "unfinished"),
        (None, "unfinished"),
    ]
    records = [read_record(host.visitor.get(each.game + "export").body) for each in (ada, bob)]
    assert verify(records[0]).outcome == records[0].outcome
    rolls = [[entry for entry in record.log if entry[0] < 0] for record in records]
    assert rolls[0][: len(rolls[1])] == rolls[1]


@pytest.mark.parametrize("game", ["backgammon", "2048", "pacman"])
def test_a_ranked_game_is_sealed_until_its_activity_ends(visit, host, join, game):
    ada, bob = join("Ada"), join("Bob")
    host.start("same", game)
    tab = ada.open_game()
    for other in (bob.visitor, visit()):
        assert {other.get(ada.game + page).status for page in ("", "steps", "export")} == {403}
        socket = tab.connection.request.path.removeprefix("/ws")
        assert other.connect(socket).receive("error", "frame").get("code") == "sealed"
    assert ada.visitor.get(ada.game + "export").status == 403
    assert not any("view" in tile for tile in host.activity()["tiles"])
    host.command("boards", True)
    assert host.activity(has_boards)
    host.end()
    assert tab.until(lambda frame: frame["seed"])
    assert bob.visitor.get(ada.game + "export").status == 200


def test_entrants_get_no_advice_no_seed_and_no_second_attempt(host, join):
    ada, bob = join("Ada"), join("Bob")
    private = ada.visitor.open(own_game := ada.visitor.new_game("2048"))
    host.start("same", "2048", size=3)
    tab = ada.open_game()
    assert private.receive("error")["code"] == "ranked"
    assert tab.refusal(type="hint", seq=tab.frame["seq"]) == "ranked"
    assert tab.refused_command("stand_in", "default") == "ranked"
    assert ada.visitor.get("/2048/advice?board=[2,2],[0,0]").status == 403
    assert slide(tab, 1000)["seed"] is None
    assert tab.refused_command("rematch") == "forbidden"
    assert ada.tab.refused_command("again")
    assert ada.tab.refused_command("leave") == "forbidden"
    assert ada.visitor.get(bob.game_path()).status == 403
    host.command("enlarge", {"bout": host.activity()["tiles"][1]["bout"]})
    assert host.activity(lambda activity: activity["spotlight"])["spotlight"]["advises"] is False
    host.end()
    private = ada.visitor.open(own_game)
    private.send(type="hint", seq=private.frame["seq"])
    assert private.receive("hint")


def test_a_pause_stops_everyone(host, join):
    ada = join("Ada")
    host.start("free", "2048")
    tab = ada.open_game()
    host.command("pause", True)
    tab.until(lambda frame: frame["paused"] == "class")
    assert ada.tab.until(lambda frame: frame["room"]["paused"])
    assert tab.refused_action(tab.frame["legal"]["actions"][0]) == "held"
    host.command("pause", False)
    assert slide(tab, 1)["view"]["moves"] == 1


def test_starting_an_activity_ends_the_last_and_a_repeat_starts_nothing(host, join):
    ada = join("Ada")
    host.start("same", "2048")
    first = ada.open_game()
    start = {"type": "command", "key": "k", "name": "start"}
    start["value"] = {"format": "free", "game": "2048"}
    host.tab.send(**start)
    host.tab.receive("done")
    assert host.tab.refusal(**start) == "repeated"
    assert first.until(lambda frame: frame["seed"])
    assert ada.open_game(after=ada.game).frame["status"] == "playing"


def test_a_prepared_activity_is_saved_and_used_again_in_another_room(host, join):
    assert host.submit_plan("same", "2048", title="Big board", size=5, save="").status == 200
    assert host.submit_plan("same", "2048", size=99, save="").status == 400
    later = Host(host.visitor)
    console = later.visitor.get(later.path + "host/").text
    assert console.count("data-plan=") == 1
    plan = int(console.split('data-plan="')[1].split('"')[0])
    for each in (host, later):
        assert each.command("start", {"plan": plan})["activity"]["title"] == "Big board"
    late = join("Ada")
    host.command("admit")
    assert late.activity()
    assert late.open_game().frame["view"]["size"] == 5
