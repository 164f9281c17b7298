"""The stored sites of tests/stored, as data folders."""

import contextlib
import csv
import io
import json
import sqlite3
import tarfile

import openpyxl

from tests.support.bots import unzipped
from tests.support.server import ROOT

FOLDER = ROOT / "tests" / "stored"


def run_sql(data, script):
    with contextlib.closing(sqlite3.connect(data / "playground.sqlite3")) as database:
        database.executescript(script)


def load_database(data, script):
    """As if it had been used today, since the site deletes idle games."""
    run_sql(data, f"{script} UPDATE live_game SET updated = datetime('now');")


def unpack_site(folder):
    """Into `data` and `downloads`. Gives what its server answered at the time."""
    with tarfile.open(FOLDER / "site-2.tar.xz") as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            (folder / member.name).parent.mkdir(parents=True, exist_ok=True)
            (folder / member.name).write_bytes(archive.extractfile(member).read())
    script = (folder / "database.sql").read_text("utf-8")
    load_database(folder / "data", f"{script} UPDATE jobs_job SET created = datetime('now');")
    return json.loads((folder / "known.json").read_text())


def return_as_teacher(visitor, known):
    """With the cookie that the old server set."""
    [(name, value)] = known["cookies"].items()
    visitor.get("/games/")
    [cookie] = [each for each in visitor.cookies if each.name == name]
    cookie.value = value
    return visitor


def _score_forfeits(answers):
    """That release left them unscored: a game of Hex, and a match to three with its review."""
    for route, scores in ("a6000ec3a269ff71ae68", [1, 0]), ("4387c3030198d3df5b45", [0, 3]):
        record = answers[f"/games/{route}/export"]
        record["version"], record["outcome"]["scores"] = 2, scores
    report = answers["/coach/reviews/62ab2be577b929376470/report"]["report"]
    report["final_score"], report["games"][0]["points"] = [0, 3], 3


def _recount_reviews(answers):
    """That release counted one decision not to double which was not close."""
    answers["/coach/reviews/62ab2be577b929376470/report"]["report"]["version"] = 2
    report = answers["/coach/reviews/875048a99abc0a6a5e48/report"]["report"]
    report["version"], report["moments"][3]["counts"] = 2, False
    for rated in (report, report["games"][0]):
        rated["ratings"][1]["cube"]["decisions"] = 1


def _finish_notes(answers):
    """That release showed a review's note without its capital letter and full stop."""
    report = answers["/coach/reviews/875048a99abc0a6a5e48/report"]["report"]
    report["notes"] = [f"{note.capitalize()}." for note in report["notes"]]


def _name_choices(text):
    """A run whose values are one of its learner's plain choices is described by that name."""
    return text.replace('"Tuple shapes: Pairs"', '"Two tiles"')


def check_site(teacher, known, folder):
    known["answers"] = json.loads(_name_choices(json.dumps(known["answers"])))
    _score_forfeits(known["answers"])
    _recount_reviews(known["answers"])
    _finish_notes(known["answers"])
    for route, then in known["answers"].items():
        assert _part(teacher.get(route).json(), then) == then, route
    for name in ("results.csv", "results.xlsx", "curves.csv", "sources.zip", "match.mat"):
        then = _read(name, (folder / "downloads" / name).read_bytes(), known["origin"])
        then = then.replace("Wins 1 point", "Wins 3 points") if name == "match.mat" else then
        now = _read(name, teacher.get(known["downloads"][name]).body, teacher.url)
        if name.startswith("results"):  # That release left the room's lab out.
            now = [row for row in now if not row["Activity"].startswith("The lab")]
        assert _part(now, then) == then, name
    assert teacher.get(known["room"] + "gradebook").status == 200
    assert "Friday’s cup" in teacher.get(known["room"] + "host/").text
    assert teacher.open(known["show"]).frame["players"][0]["view"]["moves"] > 3
    # The snapshot's weights play on.
    assert teacher.open(known["snapshot_game"]).until(lambda frame: frame["seq"] > 2)


def _part(now, then):
    """Without the keys that later releases add."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: _part(value, then[key]) for key, value in now.items() if key in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(_part, now, then))
    return now


def _read(name, content, origin):
    if name.endswith(".zip"):
        return unzipped(content)
    if name.endswith(".xlsx"):
        heading, *rows = openpyxl.load_workbook(io.BytesIO(content)).active.values
        cells = [[str(cell).replace(origin, "") for cell in row] for row in rows]
        return [dict(zip(heading, row, strict=True)) for row in cells]
    # The released export marked the game's name as text.
    text = content.decode("utf-8-sig").replace(origin, "").replace('"\'2048"', '"2048"')
    return list(csv.DictReader(io.StringIO(text))) if name.endswith(".csv") else text
