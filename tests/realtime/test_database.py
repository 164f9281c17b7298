"""Moves that wait for the database are committed together, and fail alone."""

import sqlite3

from tests.support.classroom import slide


def test_one_failed_write_leaves_the_others_in_its_transaction_alone(start_server, visit):
    server = start_server()
    visitor = visit(server)
    paths = [visitor.new_game("2048") for _ in range(4)]
    *sound, doomed = tabs = list(map(visitor.open, paths))
    server.run_sql(
        f"CREATE TRIGGER broken BEFORE INSERT ON live_logchunk "
        f"WHEN NEW.game_id = '{paths[-1].split('/')[2]}' BEGIN SELECT RAISE(FAIL, 'no'); END"
    )
    lock = sqlite3.connect(server.folder / "data" / "playground.sqlite3")
    lock.execute("BEGIN IMMEDIATE")
    for tab in tabs:
        tab.send(type="act", seq=2, action=tab.frame["legal"]["actions"][0])
        tab.connection.ping().wait()
    lock.close()

    assert doomed.receive("error")["code"] == "storage"
    for tab in sound:
        tab.until(lambda frame: frame["seq"] == 4)
        slide(tab, 1)
    stored = [visitor.get(path + "steps").json() for path in paths]
    assert [(each["seq"], len(each["steps"])) for each in stored] == [(6, 6)] * 3 + [(2, 2)]
