"""The drill's audit passes a real lesson, and catches each kind of damage that is done to it."""

import asyncio
import copy
import random

import pytest

from playground.bench.browser import Browser
from playground.bench.classroom import Pace, Student, Teacher
from playground.bench.deployment import Deployment
from playground.bench.faults.audit import audit
from playground.bench.faults.stored import read_stored
from playground.bench.ledger import Ledger
from playground.bench.sockets import Network
from tests.support.loops import eventually

pytestmark = pytest.mark.one_process


async def teach(network, ledger):
    teacher, rng = await Teacher.open_room(network), random.Random(1)
    students = [Student(Browser(network), name, Pace(0.1, rng), rng, ledger) for name in "ABC"]
    for student in students:
        await student.join(teacher.room)
    tasks = [asyncio.create_task(student.attend()) for student in students]

    async def slide():
        await eventually(lambda: all(len(student.notes.turns) > 2 for student in students))
        students[0].game.client.transport.abort()
        await eventually(lambda: all(len(student.notes.turns) > 8 for student in students))

    async def duel():
        await eventually(
            lambda: sum(bool(each.game and each.notes.turns) for each in students) == 2
        )
        await next(student for student in students if student.game).give_up()
        await teacher.wall.until(lambda _frame: teacher.activity["actions"])

    async def vote():
        await eventually(lambda: sum(each[0].acknowledged for each in ledger.votes.values()) == 3)
        await teacher.wall.command("reveal")
        ledger.steps[teacher.activity["id"]] += 1

    async def steer():
        await eventually(lambda: all(len(student.notes.summaries) > 20 for student in students))

    for name, game, play in (
        ("same", "2048", slide),
        ("tournament", "backgammon", duel),
        ("poll", "backgammon", vote),
        ("free", "pacman", steer),
    ):
        await teacher.start(name, game)
        ledger.activities.append((name, game))
        await play()
        await teacher.end()
        ledger.standings[teacher.activity["id"]] = teacher.activity["standings"]["rows"]
        await eventually(lambda: not any(student.game for student in students))
    for task in tasks:
        task.cancel()
    network.close()
    return teacher.room.split("/")[-2]


@pytest.fixture(scope="module")
def lesson(server):
    ledger = Ledger()
    room = asyncio.run(asyncio.wait_for(teach(Network(server.port), ledger), 240))
    stored = read_stored(Deployment([server]))
    # Other tests use this server too.
    stored.students = [each for each in stored.students if each["room_id"] == room]
    stored.activities = [each for each in stored.activities if each["room_id"] == room]
    stored.entrants = [each for each in stored.entrants if each["activity_id"] in ledger.standings]
    stored.bouts = [each for each in stored.bouts if each["activity_id"] in ledger.standings]
    stored.games = [each for each in stored.games if each["id"] in ledger.games]
    stored.jobs = []
    return ledger, stored


@pytest.fixture
def ledger(lesson):
    return copy.deepcopy(lesson[0])


@pytest.fixture
def stored(lesson):
    return copy.deepcopy(lesson[1])


def game_of(stored, kind):
    return next(game for game in stored.games if game["kind"] == kind)


def last_chunk(stored, game):
    own = [chunk for chunk in stored.chunks if chunk["game_id"] == game["id"]]
    return max(own, key=lambda chunk: chunk["after"])


def counts(found):
    return len(found.lost), len(found.doubled), len(found.mismatches)


def test_a_lesson_with_a_cut_socket_is_whole(ledger, stored):
    found = audit(ledger, stored)
    assert found.lost + found.doubled + found.mismatches == []
    assert len(stored.games) == 3 + 1 + 3


def test_a_lost_turn_is_caught(ledger, stored):
    stored.chunks.remove(last_chunk(stored, game_of(stored, "2048")))
    assert counts(audit(ledger, stored))[:2] == (1, 0)


def test_a_turn_that_was_acknowledged_lost_and_played_again_is_caught(ledger, stored):
    turns = ledger.games[game_of(stored, "2048")["id"]].turns
    turns.append(turns[0])
    assert counts(audit(ledger, stored)) == (1, 0, 0)


def test_a_turn_without_an_answer_may_be_stored_or_not(ledger, stored):
    turns = ledger.games[game_of(stored, "2048")["id"]].turns
    turns.append(copy.copy(turns[0]))
    turns[0].acknowledged = turns[1].acknowledged = False
    assert counts(audit(ledger, stored)) == (0, 0, 0)


def test_a_doubled_turn_is_caught(ledger, stored):
    last_chunk(stored, game_of(stored, "2048"))["entries"] *= 2
    assert counts(audit(ledger, stored))[:2] == (0, 1)


def test_a_doubled_start_is_caught(ledger, stored):
    stored.activities.append(stored.activities[0] | {"id": -1})
    assert counts(audit(ledger, stored)) == (0, 1, 0)


def test_a_doubled_step_of_the_host_is_caught(ledger, stored):
    stored.activities[1]["progress"]["round"] += 1
    assert counts(audit(ledger, stored)) == (0, 1, 0)


def test_a_lost_vote_is_caught(ledger, stored):
    next(each for each in stored.entrants if each["answers"])["answers"] = {}
    assert counts(audit(ledger, stored))[:2] == (1, 0)


def test_a_lost_resignation_is_caught(ledger, stored):
    game = game_of(stored, "backgammon")
    ledger.games[game["id"]].left, game["forfeit"]["reason"] = True, "time"
    assert counts(audit(ledger, stored))[:2] == (1, 0)


@pytest.mark.parametrize("kind", ["2048", "backgammon", "pacman"])
def test_a_wrong_score_is_caught(ledger, stored, kind):
    game_of(stored, kind)["scores"][0] += 4
    [mismatch] = audit(ledger, stored).mismatches
    assert "not to the stored" in mismatch


def test_a_wrong_winner_is_caught(ledger, stored):
    match = game_of(stored, "backgammon")["id"]
    next(bout for bout in stored.bouts if bout["game_id"] == match)["result"]["winner"] ^= 1
    assert counts(audit(ledger, stored)) == (0, 0, 1)


@pytest.mark.parametrize("activity", range(4))
@pytest.mark.parametrize("change", [{"place": 9}, {"cells": [9]}])
def test_wrong_standings_are_caught(ledger, stored, activity, change):
    list(ledger.standings.values())[activity][0].update(change)
    [mismatch] = audit(ledger, stored).mismatches
    assert "the wall gave" in mismatch


def test_lost_ticks_are_caught(ledger, stored):
    game = game_of(stored, "pacman")
    stored.chunks = [chunk for chunk in stored.chunks if chunk["game_id"] != game["id"]]
    assert counts(audit(ledger, stored))[:2] == (1, 0)


@pytest.mark.parametrize(("ticks", "lost"), [(25, 0), (26, 1)])
def test_pacman_may_go_back_by_a_second(ledger, stored, ticks, lost):
    ledger.games[game_of(stored, "pacman")["id"]].rewinds.append(ticks)
    assert counts(audit(ledger, stored)) == (lost, 0, 0)


def test_lost_and_unfinished_jobs_are_caught(ledger, stored):
    ledger.jobs += ["gone", "stuck"]
    stored.jobs.append({"id": "stuck", "state": "running", "result": None})
    assert counts(audit(ledger, stored)) == (1, 0, 1)
