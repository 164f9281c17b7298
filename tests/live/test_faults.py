"""Crashes, sleep and failed writes lose no acknowledged move and charge nobody."""

import json

from tests.support.client import any_backgammon_action


def test_a_killed_server_keeps_moves_dice_keys_and_time(start_server, pair, visit):
    server = start_server()
    local = visit(server)
    local_path = local.new_game(mode="local", length=7)
    tab = local.open(local_path)
    for _ in range(20):
        acknowledged = tab.act(any_backgammon_action(tab.frame))
    assert acknowledged["view"]["dice"]
    timed_path, mover, _ = pair(server, clock_minutes=1, clock_delay=0)
    mover.act(any_backgammon_action(mover.frame))
    mover.send(type="command", key="before", name="allow_hints", value=True)
    mover.receive("done")

    server.kill()
    [[stored]] = server.run_sql("SELECT clock FROM live_game WHERE clock IS NOT NULL")
    server.start()

    restored = local.open(local_path).frame
    for field in ("seq", "view", "legal", "seed_hash"):
        assert restored[field] == acknowledged[field]
    mover = mover.visitor.open(timed_path)
    assert (mover.frame["seq"], mover.frame["paused"]) == (2, "restart")
    assert mover.frame["clock"]["running"] is None
    assert mover.frame["clock"]["remaining"] == json.loads(stored)["remaining"]
    assert mover.refusal(type="command", key="before", name="leave") == "repeated"
    assert mover.command("resume")["clock"]["running"] == mover.frame["actor"]


def test_a_failed_write_pauses_at_the_committed_state(start_server, pair):
    server = start_server()
    path, mover, waiter = pair(server, clock_minutes=1)
    play = any_backgammon_action(mover.frame)
    server.run_sql(
        "CREATE TRIGGER full BEFORE INSERT ON live_logchunk "
        "BEGIN SELECT RAISE(FAIL, 'disk is full'); END",
    )
    assert mover.refused_action(play) == "storage"
    halted = waiter.until(lambda frame: frame["paused"])
    assert (halted["seq"], halted["paused"], halted["clock"]["running"]) == (1, "storage", None)
    assert mover.visitor.get(path + "steps").json()["seq"] == 1

    watcher = mover.visitor
    watched = watcher.open(watcher.new_game(mode="watch", length=25))
    stuck = watched.until(lambda frame: frame["paused"] == "storage")

    server.run_sql("DROP TRIGGER full")
    assert watched.until(lambda frame: frame["seq"] > stuck["seq"])["paused"] is None
    resumed = mover.act(play)
    assert (resumed["seq"], resumed["paused"]) == (2, None)
    assert resumed["clock"]["running"] == resumed["actor"]


def test_running_out_of_time_loses(server, visit):
    visitor = visit()
    path = visitor.new_game(mode="local", clock_minutes=1)
    nearly_out = '{"bank": 60, "delay": 0.1, "remaining": [0.2, 0.2], "delay_left": 0.1}'
    server.run_sql("UPDATE live_game SET clock = ? WHERE id = ?", nearly_out, path.split("/")[2])
    tab = visitor.open(path)
    late = tab.frame["actor"]
    ended = tab.until(lambda frame: frame["outcome"])
    assert ended["forfeit"] == {"seat": late, "reason": "time"}
    assert ended["outcome"]["winner"] == 1 - late
    assert ended["clock"]["remaining"][late] == 0
    assert ended["clock"]["remaining"][1 - late] == 0.2
