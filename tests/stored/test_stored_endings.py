"""Games that a release stored with an unscored forfeit, or without moves, list rightly."""

import contextlib
import json
import sqlite3

import pytest

from games.core import Entry, Seed, get_game, resolve_chance
from games.core.record import read_record, verify
from tests.support.game_list import listed
from tests.support.stored import return_as_teacher, unpack_site

pytestmark = pytest.mark.one_process

HEX, MATCH = "a6000ec3a269ff71ae68", "4387c3030198d3df5b45"
UNDOABLE = "d99f885f48802606898e"


def copy_game(database, source, name, actions=None, **columns):
    """A row like a stored one. With `actions`, it has a log of its own; None is any legal one."""
    row = dict(database.execute("SELECT * FROM live_game WHERE id = ?", [source]).fetchone())
    row |= {key: json.dumps(value) for key, value in columns.items()}
    seats = database.execute("SELECT * FROM live_seat WHERE game_id = ?", [source]).fetchall()
    chunks = database.execute("SELECT * FROM live_logchunk WHERE game_id = ?", [source]).fetchall()
    if actions:
        log = play(row["kind"], json.loads(row["settings"]), Seed.from_text(row["seed"]), actions)
        row["seq"], chunks = len(log), [{"after": 0, "entries": json.dumps(log)}]
    insert(database, "live_game", row | {"id": name})
    for table, rows in ("live_seat", seats), ("live_logchunk", chunks):
        for each in rows:
            insert(database, table, dict(each) | {"id": None, "game_id": name})


def play(kind, settings, seed, actions):
    rules = get_game(kind)
    state, log = resolve_chance(rules, rules.start(settings), seed)
    for wanted in actions:
        if (action := wanted or rules.legal_actions(state)[0]) != "end":
            entry = Entry(rules.actor(state), action)
            state, drawn = resolve_chance(rules, rules.apply(state, action), seed)
            log += [entry, *drawn]
    return log


def insert(database, table, row):
    names, marks = ", ".join(f'"{name}"' for name in row), ", ".join("?" * len(row))
    database.execute(f"INSERT INTO {table} ({names}) VALUES ({marks})", list(row.values()))


def add_games(database):
    money = {"length": 0, "games": 1, "cube": True, "jacoby": False, "beavers": False}
    copy_game(database, MATCH, "money", [None, "double", "take"], settings=money)
    small = {"size": 2, "spawn": [[2, 9], [4, 1]], "undo": True}
    copy_game(database, UNDOABLE, "stuck", [None] * 60, settings=small)
    bout = dict(database.execute("SELECT * FROM classroom_bout").fetchone())
    for name, reason, result in [
        ("stopped", "time", {"winner": None, "forfeit": "time"}),
        ("awarded", "left", {"winner": 0, "forfeit": "host"}),
        ("late", "time", {"winner": 0, "forfeit": "time"}),
    ]:
        copy_game(database, HEX, name, forfeit={"seat": 1, "reason": reason})
        result = json.dumps(json.loads(bout["result"]) | result)
        insert(database, "classroom_bout", bout | {"id": None, "game_id": name, "result": result})


def test_stored_endings_are_listed_and_exported_rightly(tmp_path, start_server, visit):
    known = unpack_site(tmp_path)
    with contextlib.closing(sqlite3.connect(tmp_path / "data/playground.sqlite3")) as database:
        database.row_factory = sqlite3.Row
        add_games(database)
        database.commit()
    server = start_server(env={"PLAYGROUND_DATA_DIR": str(tmp_path / "data")})
    teacher = return_as_teacher(visit(server), known)

    for game, badge, score in [
        (HEX, "Casual won · by resignation", "1–0"),
        (MATCH, "Beginner won · by resignation", "0–3"),
        ("money", "Beginner won · by resignation", "0–2"),
        ("late", "Casual won · on time", "1–0"),
        ("awarded", "Casual won · by the host’s decision", "1–0"),
        ("stopped", "No winner · stopped by the host", ""),
    ]:
        badges, listed_score = listed(teacher, f"/games/{game}/")
        assert (badges[0], listed_score) == (badge, score)
        outcome = verify(read_record(teacher.get(f"/games/{game}/export").body)).outcome
        assert "{}–{}".format(*outcome.scores) == (score or "0–0")
    assert listed(teacher, "/games/stuck/")[0][0] == "No moves left"
    assert listed(teacher, f"/games/{UNDOABLE}/")[0][0] == "Your turn"
    assert "0–3" in teacher.get("/coach/reviews/62ab2be577b929376470/").text


@pytest.mark.parametrize("game", [HEX, MATCH])
def test_a_released_record_of_a_forfeit_still_verifies(tmp_path, game):
    exported = unpack_site(tmp_path)["answers"][f"/games/{game}/export"]
    record = read_record(json.dumps(exported).encode())
    assert (record.version, verify(record).outcome.scores) == (1, (0, 0))
