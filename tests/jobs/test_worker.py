"""`playground worker` on PostgreSQL."""

import os
import subprocess

import psycopg
import pytest

from tests.support.client import PATIENCE_SECONDS
from tests.support.coach import eventually
from tests.support.server import PLAYGROUND, ROOT, free_port

pytestmark = pytest.mark.services

# A run that does not exist is done at once.
ADD_JOB = """
INSERT INTO jobs_job
    (id, task, arguments, owner, urgency, created, state, run, crashes, progress, error)
VALUES (%s, 'lab run', '{"run_id": "gone"}', 'ada', 0, now(), 'queued', 0, 0, 0, '')
"""
CUT_CONNECTIONS = """
SELECT pg_terminate_backend(pid) FROM pg_stat_activity
WHERE datname = current_database() AND usename IS NOT NULL AND pid <> pg_backend_pid()
"""


def test_a_worker_needs_no_redis_and_outlasts_its_connections(school, tmp_path):
    redis_down = {"REDIS_URL": f"redis://127.0.0.1:{free_port()}"}
    env = os.environ | school | redis_down | {"PLAYGROUND_DATA_DIR": str(tmp_path)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with (
        psycopg.connect(school["DATABASE_URL"], autocommit=True) as database,
        subprocess.Popen([*PLAYGROUND, "worker"], env=env, cwd=ROOT, **pipes) as worker,
    ):

        def finish(job):
            database.execute(ADD_JOB, [job])
            is_done = "SELECT 1 FROM jobs_job WHERE id = %s AND state = 'done'"
            eventually(lambda: database.execute(is_done, [job]).fetchone())

        try:
            assert worker.stdout.readline().startswith("The worker is ready.")
            finish("first")
            assert database.execute(CUT_CONNECTIONS).fetchall()
            finish("second")
        finally:
            worker.terminate()
            _, said = worker.communicate(timeout=PATIENCE_SECONDS)
    assert worker.returncode == 0
    assert "Traceback" not in said
