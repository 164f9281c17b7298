"""Shows over real sockets."""

import time
import urllib.parse

from games.core.record import read_record, verify
from games.twenty48 import format_board
from tests.support.twenty48 import after_keys


def moves(frame):
    return [player["view"]["moves"] for player in frame["players"]]


def tallies(frame):
    return [chart["tally"] for chart in frame.get("charts", [])]


def paused(tab):
    tab.command("pause")
    return tab.until(lambda frame: frame["paused"] and "charts" in frame)


def test_one_click_shows_the_default_bot_thinking(visit):
    host = visit()
    tab = host.open(host.new_show())
    [player] = tab.until(lambda frame: moves(frame) >= [2] and not frame["hurried"])["players"]
    decision = player["decision"]
    assert player["agent"] == "default"
    assert decision["action"] == decision["candidates"][0]["action"]
    assert decision["depth"] > 1
    assert decision["positions"] > 0


def test_bots_race_on_one_seed_and_a_step_plays_the_move_on_show(visit):
    host = visit()
    tab = host.open(host.new_show("corner", "ntuple-1", "random", seed="one"))
    own = host.open(host.new_game("2048", seed="one")).frame["view"]["cells"]
    assert [player["view"]["cells"] for player in tab.frame["players"]] == [own] * 3
    before = paused(tab)
    assert before["players"][1]["decision"]["depth"] == 1
    tab.command("step")
    after = tab.until(lambda frame: frame["seq"] > before["seq"])
    assert moves(after) == [count + 1 for count in moves(before)]
    for was, now in zip(before["players"], after["players"], strict=True):
        assert now["view"]["last"]["action"] == was["decision"]["action"]
    tab.command("skip")
    assert moves(tab.until(lambda frame: frame["round"] == 1)) == [0] * 3


def test_at_most_four_known_bots(visit):
    five = ["random", "greedy", "corner", "expectimax", "default"]
    for bots, cause in [(five, "At most 4"), (["oracle"], "oracle is not one")]:
        answer = visit().post("/2048/watch", {"bots": bots})
        assert (answer.status, cause in answer.text) == (400, True)


def test_only_the_host_steers(visit):
    host = visit()
    path = host.new_show("random")
    tab, viewer = host.open(path), visit().open(path)
    assert (tab.you["host"], viewer.you["host"]) == (True, False)
    assert viewer.refused_command("pause") == "spectator"
    assert viewer.refusal(type="act", seq=0, action="N") == "malformed"
    for name, value in [("pace", 99), ("restarts", "no"), ("join", "Ada"), ("thinking", "9s")]:
        assert tab.refused_command(name, value) == "malformed"
    for name, value in [("slide", "N"), ("endgame", 16384)]:
        assert tab.refused_command(name, value) == "illegal"
    tab.send(type="command", key="once", name="pause")
    tab.receive("done")
    assert tab.refusal(type="command", key="once", name="resume") == "repeated"
    assert viewer.until(lambda frame: frame["paused"])["paused"] == "host"
    assert host.connect("/2048/watch/nothing/").receive("error")["code"] == "unknown_game"


def test_flat_out_sends_at_most_thirty_frames_a_second(visit):
    host = visit()
    started = time.monotonic()
    tab = host.open(host.new_show("random", size=2))
    tab.command("pace", 0)
    last = tab.until(lambda frame: frame["frame"] >= 40)
    assert last["frame"] <= 30 * (time.monotonic() - started) + 1
    assert last["round"] > 40


def test_without_restarts_the_last_board_stays(visit):
    host = visit()
    tab = host.open(host.new_show("random"))
    tab.command("restarts", False)
    tab.command("pace", 0)
    ended = tab.until(lambda frame: frame["players"][0]["view"]["over"])
    assert (ended["round"], tallies(ended)[0]["games"]) == (0, 1)
    assert tallies(ended)[0]["mean"] == ended["players"][0]["view"]["score"]
    assert paused(tab)["round"] == 0


def test_the_best_games_alone_are_kept_and_replay(server, visit):
    host, viewer = visit(), visit()
    path = host.new_show("corner", "random", size=3)
    tab = host.open(path)
    tab.command("pace", 0)
    tab.until(lambda frame: frame["round"] > 30)
    frame = paused(tab)
    best = tallies(frame)[1]["best"]
    stored = server.run_sql(
        "SELECT round FROM twenty48_movechunk WHERE lane = 1 AND show_id = ?", path.split("/")[3]
    )
    assert {number for (number,) in stored} | {frame["round"]} == {
        frame["round"],
        *(game["round"] for game in best),
    }
    for game in best:
        kept = viewer.post(path + "keep", {"lane": 1, "round": game["round"]})
        kept_path = urllib.parse.urlsplit(kept.url).path
        record = read_record(viewer.get(kept_path + "export").body)
        assert (verify(record).outcome.scores, record.players) == ((game["score"],), ["Random"])
        assert viewer.post(path + "keep", {"lane": 1, "round": game["round"]}).url == kept.url
    for lane, number in [(1, frame["round"] + 1), (3, 0)]:
        assert "no longer among" in viewer.post(path + "keep", {"lane": lane, "round": number}).text


def test_a_new_setting_rethinks_the_board_on_show(visit):
    host = visit()
    tab = host.open(host.new_show())
    seq = tab.command("pause")["seq"]
    tab.command("step")  # Which a busy server never hurries.
    before = tab.until(lambda frame: frame["seq"] > seq)
    assert before["players"][0]["decision"]["depth"] > 1
    tab.command("thinking", "1ply")
    after = tab.until(lambda frame: frame["players"][0]["decision"]["depth"] == 1)
    assert (after["thinking"], moves(after)) == ("1ply", moves(before))
    tab.command("thinking", "20ms")
    tab.until(lambda frame: frame["players"][0]["decision"]["depth"] > 1)


def test_skipping_plays_to_the_endgame_and_slows_down(server, visit):
    host = visit()
    path = host.new_show("ntuple-1", seed="far")
    tab = host.open(path)
    paused(tab)
    tab.command("pace", 0)
    tab.command("endgame", 16384)
    arrived = tab.until(lambda frame: frame["endgames"] == [32768])
    [player] = arrived["players"]
    assert 16384 - 512 <= sum(player["view"]["cells"]) < 16384 - 500
    assert (arrived["pace"], arrived["skipping_to"], arrived["paused"]) == (0.1, None, None)
    assert player["outlook"]["milestone"] == 16384
    assert 0 < player["outlook"]["chance"] < 1
    assert tab.refused_command("endgame", 16384) == "illegal"
    last = paused(tab)
    stored = server.run_sql(
        "SELECT moves FROM twenty48_movechunk WHERE show_id = ? AND round = ? ORDER BY after",
        path.split("/")[3],
        last["round"],
    )
    replayed = after_keys(last["seed"], "".join(letters for (letters,) in stored))
    assert list(replayed.cells) == last["players"][0]["view"]["cells"]


def test_anyone_practises_from_a_position_and_hands_it_to_the_bot(visit):
    state, visitor = after_keys("same", "WSEN" * 5), visit()
    board = format_board(state.cells)
    fields = {"board": board, "score": state.score, "moves": state.moves, "seed": "same"}
    path = urllib.parse.urlsplit(visitor.post("/2048/practise", fields).url).path
    tab = visitor.open(path)
    assert (tab.frame["by_hand"], tab.frame["paused"]) == (True, "host")
    tab.command("slide", "W")
    [player] = tab.until(lambda frame: moves(frame) > [state.moves])["players"]
    expected = after_keys("same", "WSEN" * 5 + "W")
    assert (tuple(player["view"]["cells"]), player["view"]["score"]) == (
        expected.cells,
        expected.score,
    )
    tab.command("resume")
    frame = tab.until(lambda frame: moves(frame) > [expected.moves])
    assert (frame["by_hand"], frame["players"][0]["practice"]) == (False, True)
    tab.command("take_over")
    assert tab.until(lambda frame: frame["by_hand"])["paused"] == "host"
    for wrong, cause in [
        ("2 4/4 2", "No moves left"),
        ("0 0/0 0", "empty"),
        (f"{2**31} 0/0 0", "large"),
    ]:
        answer = visitor.post("/2048/practise", {"board": wrong})
        assert (answer.status, cause in answer.text) == (400, True)


def test_a_show_outlives_a_crash_and_a_full_disk(start_server, visit):
    server = start_server()
    host = visit(server)
    path = host.new_show("random", size=3)
    tab = host.open(path)
    tab.command("pace", 0.001)
    shown = tab.until(lambda frame: frame["players"][0]["view"]["over"])
    server.kill()
    server.start()

    tab = host.open(path)
    assert tab.frame["players"][0]["view"]["cells"] == shown["players"][0]["view"]["cells"]
    assert (tallies(tab.frame)[0]["games"], tab.frame["pace"]) == (1, 0.001)
    server.run_sql(
        "CREATE TRIGGER full BEFORE INSERT ON twenty48_movechunk "
        "BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
    )
    tab.command("pace", 0)
    halted = tab.until(lambda frame: frame["paused"] == "storage")
    assert tallies(host.open(path).frame)[0]["games"] == 1
    server.run_sql("DROP TRIGGER full")
    tab.command("resume")
    tab.until(lambda frame: frame["round"] > halted["round"] + 5)
    for game in tallies(paused(tab))[0]["best"]:
        assert "/games/" in host.post(path + "keep", {"lane": 0, "round": game["round"]}).url
