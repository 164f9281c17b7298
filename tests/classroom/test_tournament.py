import pytest

from tests.support.bots import SocketBot, await_bots


def award_round(host):
    """Whoever comes first in the alphabet wins. Gives the round's pairs."""
    pairs = []
    for tile in host.activity()["tiles"]:
        players = sorted(tile["players"], key=lambda player: player["name"])
        pairs.append("".join(player["name"] for player in players))
        if len(players) == 2:
            host.command("award", {"bout": tile["bout"], "entrant": players[0]["entrant"]})
    return pairs


@pytest.mark.parametrize(("system", "rounds"), [("swiss", 3), ("knockout", 3), ("robin", 5)])
def test_five_players_play_every_round_with_byes(host, join, system, rounds):
    for name in "ABCDE":
        join(name)
    host.start("tournament", "backgammon", system=system)
    pairs = award_round(host)
    for _ in range(rounds - 1):
        host.command("next")
        pairs += award_round(host)
    assert host.activity()["complete"]
    assert host.tab.refused_command("next") == "forbidden"
    assert len(pairs) == len(set(pairs))
    assert sum(len(pair) == 2 for pair in pairs) == {"swiss": 6, "knockout": 4, "robin": 10}[system]
    host.end()
    assert host.table()["A"]["place"] == 1


@pytest.mark.one_process
def test_a_match_is_decided_by_its_clock_which_a_pause_stops(spare_room):
    server, host, students = spare_room
    host.start("tournament", "backgammon", delay=0)
    tab, _other = (student.open_game() for student in students)
    slow = tab.until(lambda frame: frame["clock"]["running"] is not None)["actor"]
    winner = tab.frame["players"][1 - slow]["name"]
    host.command("pause", True)
    assert tab.until(lambda frame: frame["clock"]["running"] is None)
    server.kill()
    server.run_sql(
        "UPDATE live_game SET clock = json_set(clock, '$.remaining', json('[0.2, 0.2]'))"
    )
    server.start()
    host.connect()
    host.activity(lambda activity: "view" in activity["tiles"][0])
    for student in students:
        student.visitor.open(student.game)
    host.command("pause", False)
    assert host.table(lambda table: table[winner]["cells"][0] == 1)[winner]["place"] == 1


def test_a_voided_knock_out_match_must_be_awarded_and_a_bye_is_no_head_start(host, join):
    for name in "ABC":
        join(name)
    host.start("tournament", "backgammon", system="knockout")
    [match] = [tile for tile in host.activity()["tiles"] if len(tile["players"]) == 2]
    assert {row["cells"][0] for row in host.table().values()} == {0}
    host.command("void", {"bout": match["bout"], "voided": True})
    stuck = host.activity(lambda activity: "award it" in activity["headline"])
    assert (stuck["complete"], stuck["actions"]) == (False, [])
    host.command("award", {"bout": match["bout"], "entrant": match["players"][0]["entrant"]})
    assert sorted(row["cells"][0] for row in host.table().values()) == [0, 1, 1]
    assert host.command("next")["activity"]["headline"].startswith("Round 2 of 2")


def test_a_bot_that_is_offline_as_a_round_starts_still_plays_it(visit, host):
    bots = [SocketBot(visit(), host.path, name, "backgammon") for name in "ABC"]
    await_bots(host, 3)
    host.start("tournament", "backgammon", system="robin", players="either")
    award_round(host)
    for bot in bots:
        bot.close()
    await_bots(host, 0)
    tiles = host.command("next")["activity"]["tiles"]
    assert [player["bot"] for tile in tiles for player in tile["players"]] == [True] * 3


def test_whoever_is_removed_forfeits(host, join):
    ada, bob = join("Ada"), join("Bob")
    host.start("tournament", "backgammon")
    assert ada.game_path() == bob.game_path()
    host.command("remove", bob.me["id"])
    assert ada.activity(lambda activity: "won" in activity["note"])


@pytest.mark.parametrize("leaves", [True, False])
def test_ending_a_tournament_keeps_the_last_forfeit_and_decides_no_other_match(host, join, leaves):
    ada, _bob = join("Ada"), join("Bob")
    host.start("tournament", "backgammon")
    tab = ada.open_game()
    if leaves:
        tab.command("leave")
    host.end()
    points = {name: row["cells"][0] for name, row in host.table().items()}
    assert points == {"Ada": 0, "Bob": int(leaves)}


def test_a_tournament_needs_two_and_leaves_the_running_activity_alone(host, join):
    join("Ada")
    host.start("free", "2048")
    start = {"format": "tournament", "game": "backgammon"}
    assert host.tab.refused_command("start", start) == "forbidden"
    assert host.command("lock", True)["activity"]["phase"] == "running"


# It ends with two kings going back and forth.
DRAWN_CHECKERS = """
10-14 24-20 6-10 20-16 11x20 27-24 20x27 31x24 8-11 24-19 3-8 22-17 11-16 28-24 7-11 19-15
10x19x28 17x10 16-20 21-17 2-7 10x3 11-16 26-22 1-6 32-27 9-14 17x10x1 28-32 1-6 32-28 6-1 28-32
1-6 32-28 6-1 28-32
"""


@pytest.mark.parametrize(("system", "points"), [("robin", [0.5, 0.5]), ("knockout", [0, 1])])
def test_a_draw_is_half_a_point_or_lets_the_second_player_through(host, join, system, points):
    students = [join("Ada"), join("Bob")]
    host.start("tournament", "checkers", system=system)
    tabs = sorted((student.open_game() for student in students), key=lambda tab: tab.you["seats"])
    for seq, action in enumerate(DRAWN_CHECKERS.split()):
        tabs[seq % 2].until(lambda frame, seq=seq: frame["seq"] == seq)
        tabs[seq % 2].act(action)
    table = host.table(lambda table: any(row["cells"][0] for row in table.values()))
    assert [table[player["name"]]["cells"][0] for player in tabs[0].frame["players"]] == points
