"""The stored site moves to PostgreSQL, and goes on there with a worker that has its own folder."""

import contextlib
import json
import os
import subprocess

import psycopg
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from filelock import FileLock

from tests.support.classroom import Host
from tests.support.client import PATIENCE_SECONDS
from tests.support.coach import eventually, path_of, reviewed, upload
from tests.support.command import playground, refusal
from tests.support.matches import BLUNDERS
from tests.support.server import PLAYGROUND, ROOT
from tests.support.stored import check_site, return_as_teacher, run_sql, unpack_site

pytestmark = pytest.mark.services

# What SQLite stores and PostgreSQL refuses, and JSON's null in a column that takes no NULL.
ODD_VALUES = r"""
UPDATE classroom_position SET text = 'a' || char(0) || 'b';
UPDATE classroom_plan SET fields = json_set(fields, '$.note', json('[1e23, "HALF"]'));
UPDATE classroom_plan SET fields = replace(fields, 'HALF', '\ud800');
UPDATE lab_snapshot SET step = 'null' WHERE point = 0;
UPDATE sqlite_sequence SET seq = 70 WHERE name = 'classroom_student';
"""


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}


def ask(school, query):
    with psycopg.connect(school["DATABASE_URL"]) as database:
        return database.execute(query).fetchall()


@contextlib.contextmanager
def worker(folder, school):
    env = os.environ | school | {"PLAYGROUND_DATA_DIR": str(folder), "PLAYGROUND_LOG": "json"}
    pipes = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PLAYGROUND, "worker"], env=env, cwd=ROOT, **pipes) as process:
        try:
            yield
        finally:
            process.terminate()
            said = process.communicate(timeout=PATIENCE_SECONDS)[1]
    lines = [json.loads(line) for line in said.splitlines()]
    assert [line for line in lines if line["message"].startswith("The worker is ready.")]
    assert not [line for line in lines if "errors" in line]


def test_a_move_is_refused_while_either_side_is_in_use_or_missing(tmp_path, school):
    env = school | {"PLAYGROUND_DATA_DIR": str(tmp_path / "data")}
    assert "has no SQLite site" in refusal("move-database", env=env)
    unpack_site(tmp_path)
    assert "set DATABASE_URL" in refusal("move-database", env=env | {"DATABASE_URL": ""})
    with FileLock(tmp_path / "data" / "server.lock"):
        assert "is serving from" in refusal("move-database", env=env)
    with psycopg.connect(school["DATABASE_URL"]):
        assert "is in use" in refusal("move-database", env=env)


def test_a_site_moves_whole_or_not_at_all_and_then_works(tmp_path, school, start_server, visit):
    known, data = unpack_site(tmp_path), tmp_path / "data"
    env = school | {"PLAYGROUND_DATA_DIR": str(data)}
    run_sql(data, ODD_VALUES + f"UPDATE lab_run SET name = '{'x' * 41}' WHERE name = 'Paused';")
    assert "lab_run.name of row" in refusal("move-database", env=env)
    assert ask(school, "SELECT count(*) FROM live_game") == [(0,)]

    run_sql(data, "UPDATE lab_run SET name = 'Paused' WHERE name != '';")
    before, moved = contents(data), playground("move-database", env=env)
    assert moved.returncode == 0, moved.stderr
    assert " 9 live_game\n" in moved.stdout
    assert moved.stdout.count("U+FFFD") == 2
    assert contents(data) == before
    assert ask(school, "SELECT text FROM classroom_position") == [("a\ufffdb",)]
    assert ask(school, "SELECT fields -> 'note' FROM classroom_plan") == [([10**23, "\ufffd"],)]
    assert ask(school, "SELECT nextval('classroom_student_id_seq')") == [(71,)]
    assert ask(school, "SELECT value FROM playground_keys WHERE name = 'host'") == [
        (known["host_key"],)
    ]
    assert "has data already" in refusal("move-database", env=env)

    teacher = return_as_teacher(visit(start_server(env=school | {"PLAYGROUND_WORKER": "0"})), known)
    check_site(teacher, known, tmp_path)
    assert Host(teacher).code
    with worker(tmp_path / "worker", school):
        check_jobs(teacher, known["paused_run"])
    assert ask(school, "SELECT name FROM storage_storedfile WHERE name LIKE '%checkpoint%'") == []
    assert not (tmp_path / "worker" / "lab").exists()


def check_jobs(teacher, run):
    paused = teacher.get(run + "news").json()["points"]["seconds"]
    teacher.post(run + "steer", {"action": "resume"})
    review = upload(teacher, BLUNDERS.replace("3 point", "5 point"), "Zoë").json()["review"]
    assert reviewed(teacher, review)["report"]["ratings"][0]["checker"]["blunders"] == 2

    eventually(lambda: teacher.get(run + "news").json()["state"] == "done")
    news = teacher.get(run + "news").json()
    assert news["points"]["seconds"][: len(paused)] == paused  # It went on from the checkpoint.
    weights = teacher.get(f"/lab/snapshots/{news['snapshots'][-1]['id']}/weights.npz").body

    form = {"learner": "2048", "file": SimpleUploadedFile("mine.npz", weights)}
    headers = {"Content-Type": MULTIPART_CONTENT, "X-CSRFToken": teacher._jar()["csrftoken"]}
    body = encode_multipart(BOUNDARY, form)
    imported = path_of(teacher.get("/lab/import", data=body, headers=headers))
    [snapshot] = teacher.get(imported + "news").json()["snapshots"]
    assert teacher.get(f"/lab/snapshots/{snapshot['id']}/weights.npz").body == weights
