"""Moves that wait for the database are committed together, and fail alone."""

import asyncio
import sqlite3

import pytest
from django.db import DatabaseError, connection

from playground.realtime import database
from playground.realtime.database import commit_soon
from tests.support.classroom import slide
from tests.support.loops import run_async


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


def test_a_write_is_answered_only_after_its_commit(transactional_db):
    events = []

    def work(name):
        events.append(f"write {name}")
        connection.on_commit(lambda: events.append(f"commit {name}"))

    async def move(name):
        await commit_soon(work, name)
        events.append(f"answer {name}")

    async def scenario():
        await asyncio.gather(move("a"), move("b"))

    run_async(scenario())
    assert events == [f"{step} {name}" for step in ("write", "commit", "answer") for name in "ab"]


def test_commits_are_spaced_out_only_while_writes_meet(transactional_db, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_COMMIT_SECONDS", 3600)
    database._recent_writers.clear()
    written = []

    async def scenario():
        for number in range(3):
            await commit_soon(written.append, number)
        await asyncio.gather(commit_soon(written.append, 3), commit_soon(written.append, 4))
        waiting = asyncio.create_task(commit_soon(written.append, 5))
        for _ in range(3):
            await database.in_database_thread(print)  # Reads do not wait.
        assert not waiting.done()

    run_async(scenario())
    assert written == [0, 1, 2, 3, 4]


def test_commits_are_spaced_out_once_many_games_write_in_turn(transactional_db, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_COMMIT_SECONDS", 3600)
    monkeypatch.setattr(database, "_BUSY_WINDOW_SECONDS", 3600)
    database._recent_writers.clear()
    written, games = [], []

    async def scenario():
        for number in range(database._BUSY_WRITERS + 1):
            games.append(asyncio.create_task(commit_soon(written.append, number)))
            if number < database._BUSY_WRITERS:
                await games[-1]
        for _ in range(3):
            await database.in_database_thread(print)
        assert not games[-1].done()

    run_async(scenario())
    assert written == list(range(database._BUSY_WRITERS))


def test_a_cancelled_or_failed_write_does_not_hold_up_later_ones(transactional_db):
    written = []

    def fail():
        raise DatabaseError("no")

    async def scenario():
        cancelled = asyncio.create_task(commit_soon(written.append, "cancelled"))
        await asyncio.sleep(0)
        cancelled.cancel()
        await commit_soon(written.append, "later")
        with pytest.raises(DatabaseError):
            await commit_soon(fail)
        await commit_soon(written.append, "last")

    run_async(scenario())
    assert written == ["cancelled", "later", "last"]
