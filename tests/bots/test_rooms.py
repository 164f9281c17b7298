import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets import ConnectionClosed

from tests.support.bots import Relay, SocketBot, await_bots, python_bot
from tests.support.classroom import Host, Student, slide


def test_bots_a_relayed_program_and_a_person_play_the_same_tiles(
    server, visit, host, enter, tmp_path
):
    ada, bob, person = enter("Ada"), enter("Bob"), Student(visit(), host, "Dee")
    with Relay(tmp_path, f"{server.url}/join/{host.code}", "--name", "Cem", "--games", "1") as cem:
        await_bots(host, 3)
        host.start("same", "2048", size=3, players="either")
        results = {"Ada": ada.play(), "Bob": bob.play(), "Cem": cem.results()[0]}
    assert ada.lines == bob.lines
    assert results["Ada"]["tally"]["moves"] == len(ada.lines)
    score = slide(person.open_game(), 3)["view"]["score"]
    host.end()
    scores = {name: result["score"] for name, result in results.items()} | {"Dee": score}
    assert {name: row["cells"][0] for name, row in host.table().items()} == scores


def test_bots_that_hang_crash_flood_or_vanish_do_not_disturb_another(server, host, enter, tmp_path):
    def relayed(name, code):
        options = ("--name", name, "--games", "1")
        return Relay(tmp_path, server.url + host.path, *options, bot=python_bot(code))

    steady, hanging, vanishing, flooding = map(enter, ("Steady", "Hangs", "Vanishes", "Floods"))
    with (
        relayed("Crashes", "raise SystemExit(3)") as crashing,
        relayed("Babbles", "while True: print('N' * 9000)") as babbling,
    ):
        await_bots(host, 6)
        host.start("same", "2048", size=3, players="bots")
        hanging.next()
        vanishing.next()
        vanishing.tab.connection.socket.shutdown(socket.SHUT_RDWR)
        with ThreadPoolExecutor() as pool, pytest.raises(ConnectionClosed):
            playing = pool.submit(steady.play)
            for _ in range(200_000):
                flooding.tab.send(type="answer", turn=0, action="N")
        for relay, cause in ((crashing, "exit status 3"), (babbling, "floods")):
            [result] = relay.results()
            assert (result["tally"]["crashes"], result["tally"]["moves"]) == (3, 0)
            assert cause in relay.said
    hanging.close()
    undisturbed = enter("Late")
    assert undisturbed.welcome["waiting"]
    host.command("admit", host.student("Late")["id"])
    assert undisturbed.play()["score"] == playing.result()["score"]
    assert steady.lines == undisturbed.lines


def test_invalid_moves_are_explained_counted_and_at_last_end_the_game(host, enter):
    bot = enter("Ada")
    host.start("same", "2048", players="bots")
    result = bot.play(lambda line: "left")
    assert set(bot.lines) == {bot.lines[0]}
    assert "N, E, S or W" in bot.faults[0]["message"]
    assert (result["tally"]["invalid"], result["note"]) == (100, "Too many invalid moves in a row.")


def test_pacman_waits_for_the_bot_whose_bank_pays_for_thought_but_not_for_lag(host, enter):
    bot = enter("Ada", "pacman")
    host.start("same", "pacman", players="bots", bank=1)
    bot.answer(bot.next())
    turn = bot.next()
    time.sleep(0.3)
    bot.answer(turn, seconds=0.125)
    turn = bot.next()
    assert json.loads(turn["line"])["tick"] == 2
    assert 0.3 < turn["bank"] <= 0.875
    result = bot.next()["result"]
    assert (result["note"], result["tally"]["timeouts"]) == ("The time bank ran out.", 1)


def test_bots_play_a_backgammon_tournament(host, enter):
    bots = [enter(name, "backgammon") for name in "AB"]
    host.start("tournament", "backgammon", players="bots")
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(SocketBot.play, bots))
    assert sorted(result["won"] for result in results) == [False, True]
    assert results[0]["score"] == -results[1]["score"]
    host.end()
    assert host.table()["A" if results[0]["won"] else "B"]["place"] == 1


def test_a_pause_holds_a_bot_and_a_newer_connection_takes_over(host, enter):
    bot = enter("Ada")
    host.start("same", "2048", players="bots")
    turn, older = bot.next(), bot.tab
    host.command("pause", True)
    bot.answer(turn)
    bot.connect()
    assert older.receive("error")["code"] == "superseded"
    host.command("pause", False)
    assert bot.next()["line"] == turn["line"]
    host.command("remove", host.student("Ada")["id"])
    assert bot.tab.receive("error")["code"] == "no_seat"


def test_the_relay_outlasts_a_killed_server_and_a_bot_that_stays_away_forfeits(
    impatient_server, visit, tmp_path
):
    server = impatient_server
    host, gate = Host(visit(server)), tmp_path / "gate"
    waits = f"import os, sys, time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.02)\n"
    bot = python_bot(waits + "for n, line in enumerate(sys.stdin): print('SWNE'[n % 4])")
    gone = SocketBot(visit(server), host.path, "Gone")
    with Relay(tmp_path, server.url + host.path, "--name", "Ada", "--games", "1", bot=bot) as relay:
        await_bots(host, 2)
        host.start("same", "2048", size=3, players="bots")
        gone.next()
        server.kill()
        gate.touch()
        server.start()
        [result] = relay.results()
    assert "Connection lost" in relay.said
    host.connect()
    table = host.table(lambda table: table["Gone"]["note"] == "bot never started")
    assert table["Ada"]["cells"] == [result["score"]] != [0]
