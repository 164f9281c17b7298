"""What a visitor may store, what is deleted, and what racing requests leave behind."""

import importlib
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from playground.classroom import rooms
from playground.classroom.models import Room
from playground.classroom.state import read_room
from playground.common.errors import Refusal
from playground.common.nesting import MAX_NESTING, check_nesting
from playground.live import creation, retention
from playground.live.models import Game, LogChunk, Seat, Status
from playground.play.pacman import scores
from playground.play.pacman.models import HighScore
from playground.play.twenty48.shows import store as shows
from playground.visitors.identity import remember
from tests.support.classroom import Host, Student
from tests.support.roles import request

ARCADE = {"rules": "arcade", "ghosts": "ms", "first_maze": 0, "mazes": []}


def stored(name, days=0, seat=None, **fields):
    remember("ada")
    usual = {"kind": "pacman", "rules_version": 1, "settings": ARCADE, "status": Status.PLAYING}
    game = Game.objects.create(id=name, host_id="ada", **usual | fields)
    Seat.objects.create(game=game, number=0, **seat or {"visitor_id": "ada", "name": name})
    LogChunk.objects.create(game=game, after=0, entries=[])
    Game.objects.filter(id=name).update(updated=timezone.now() - timedelta(days, minutes=1))


def test_only_forgotten_games_without_a_result_are_deleted(db, monkeypatch):
    monkeypatch.setattr(retention, "_BATCH", 2)
    stored("unjoined", 30, status=Status.WAITING)
    stored("barely begun", 30, seq=19)
    stored("forgotten", 400, seq=5000)
    stored("new", 29)
    stored("begun", 399, seq=20)
    stored("finished", 9999, status=Status.FINISHED)
    stored("of a room", 9999, room_id="room")
    stored("of a bot", 9999, {"visitor_id": "ada", "program": True})
    remember("robo")
    stored("against a bot", 9999, {"visitor_id": "robo", "program": True})
    assert retention.delete_idle_games(timezone.now()) == 4
    kept = {"new", "begun", "finished", "of a room", "of a bot"}
    assert set(LogChunk.objects.values_list("game_id", flat=True)) == kept
    assert set(Game.objects.values_list("id", flat=True)) == kept


def test_a_visitor_has_only_so_many_games_and_shows(db, client, monkeypatch):
    monkeypatch.setattr(creation, "MAX_UNFINISHED_EACH", 2)
    monkeypatch.setattr(creation, "MAX_GAMES_EACH", 3)
    monkeypatch.setattr(shows, "MAX_SHOWS_EACH", 1)
    assert [client.post("/2048/new").status_code for _ in range(2)] == [302, 302]
    assert "You have 2 unfinished games" in client.post("/2048/new").text
    Game.objects.update(status=Status.FINISHED)
    assert client.post("/2048/new").status_code == 302
    assert "You have 3 games" in client.post("/pacman/new").text
    Game.objects.update(room_id="room")
    assert client.post("/2048/new").status_code == 302
    assert client.post("/2048/watch").status_code == 302
    assert "which is the most" in client.post("/2048/watch").text


def test_there_are_only_so_many_rooms_and_hosts(db, monkeypatch):
    for name, most in {"MAX_ROOMS_EACH": 1, "MAX_ROOMS": 2, "MAX_HOSTS": 2}.items():
        monkeypatch.setattr(rooms, name, most)
    room = rooms.open_room("ada").id
    with pytest.raises(Refusal, match="A host has at most 1"):
        rooms.open_room("ada")
    rooms.open_room("bo")
    with pytest.raises(Refusal, match="This server keeps at most 2"):
        rooms.open_room("cy")
    with pytest.raises(Refusal, match="A host has at most 1"):
        rooms.add_host(read_room(room), "bo")
    for visitor in ("cy", "cy"):
        rooms.add_host(read_room(room), visitor)
    with pytest.raises(Refusal, match="2 browsers host"):
        rooms.add_host(read_room(room), "di")
    assert Room.objects.count() == 2


def test_nesting_counts_brackets_outside_strings(db, client):
    deepest = "[" * MAX_NESTING + "]" * MAX_NESTING
    for text in (deepest, json.dumps([[]] * 99), json.dumps(['\\"' + "[" * 99])):
        check_nesting(text)
    answer = client.post("/bots/2048/save", f'{{"a\\\\": {deepest}}}', "application/json")
    assert (answer.status_code, "16 levels" in answer.json()["error"]) == (400, True)


@pytest.mark.parametrize("way", ["as they finish", "by migration"])
def test_high_scores_are_of_people_on_secret_seeds(db, way):
    done = {"status": Status.FINISHED, "scores": [900]}
    for name, days, score in [
        ("later", 1, 50),
        ("earlier", 2, 50),
        ("best", 0, 200),
        ("none", 0, 0),
    ]:
        stored(name, days, **done | {"scores": [score]})
    stored("unfinished", scores=[900])
    stored("practice", practice=True, **done)
    stored("in a room", room_id="room", **done)
    stored("elsewhere", settings=ARCADE | {"first_maze": 1}, **done)
    stored("agent", seat={"agent": "mcts"}, **done)
    stored("bot", seat={"visitor_id": "ada", "program": True}, **done)
    if way == "by migration":
        migration = importlib.import_module("playground.play.pacman.migrations.0002_high_scores")
        state = MigrationLoader(connection).project_state(("pacman", "0002_high_scores"))
        migration.enter_stored_scores(state.apps, SimpleNamespace(connection=connection))
    else:
        for game in 2 * list(Game.objects.all()):
            scores.enter_score(game.id)
    assert [each["name"] for each in scores.high_scores(ARCADE, "bo")] == [
        "best",
        "earlier",
        "later",
    ]
    assert (scores.personal_best(ARCADE, "ada"), scores.personal_best(ARCADE, "bo")) == (200, 0)
    assert HighScore.objects.count() == 4


def test_a_removed_student_comes_back_under_the_name_of_their_results(visit):
    host = Host(visit())
    ada = Student(visit(), host, "Ada")
    host.start("same", "2048")
    host.table()
    host.end()
    host.command("remove", ada.me["id"])
    assert "earlier seat back, as Ada" in ada.visitor.post(host.path, {"name": "Eve"}).text
    results = host.visitor.get(host.path + "results.csv").text
    assert ("Ada" in results, "Eve" in results) == (True, False)


def test_racing_saves_of_one_bot_lose_no_text(visit):
    author, texts = visit(), [f"text {number}" for number in range(6)]
    author.get("/2048/new")

    def save(text):
        draft = {"text": text, "language": "python", "revision": 0, "keep": True}
        return request(author, "POST", "/bots/2048/save", json.dumps(draft).encode()).json()

    with ThreadPoolExecutor(len(texts)) as threads:
        numbers = [answer["version"] for answer in threads.map(save, texts)]
    assert [author.get(f"/bots/2048/versions/{each}").json()["text"] for each in numbers] == texts
