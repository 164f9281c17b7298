"""A real `playground` server in a process of its own, on loopback."""

import contextlib
import functools
import os
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from playground.bench.server import PLAYGROUND as PLAYGROUND
from playground.bench.server import LocalServer
from playground.bench.server import free_port as free_port
from playground.common.paths import secret_key
from tests.support import forking

ROOT = Path(__file__).parents[2]
_DATABASE = "playground.sqlite3"


@functools.cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        migrate = "from playground.storage.startup import open_site; open_site()"
        env = os.environ | {"PLAYGROUND_DATA_DIR": folder}
        subprocess.run([sys.executable, "-c", migrate], cwd=ROOT, env=env, check=True)
        return (Path(folder) / _DATABASE).read_bytes()


class Server(LocalServer):
    """With `lan`, it runs as `--lan` does and answers to classroom.test, but only on loopback."""

    def __init__(self, folder, *, lan=False, command=None, env=None, cwd=ROOT):
        super().__init__(folder)
        self.env |= env or {}
        self.cwd = cwd
        if command:
            self.command = [str(word).replace("{port}", str(self.port)) for word in command]
        if lan:
            self.command += ["--lan", "--bind", "127.0.0.1"]
            self.env["PLAYGROUND_HOSTS"] = "classroom.test"

    def launch(self, command, log):
        if forking.can_fork(command, self.env, self.cwd):
            return forking.Fork(command, self.env, stdout=self.log, stderr=self.log)
        return super().launch(command, log)

    def skip_migrating(self):
        """Gives it keys and an empty database, whose tables take half of a first start to make."""
        secret_key(data := self.folder / "data")
        (data / _DATABASE).write_bytes(_empty_database())
        return self

    def read_log(self):
        return self.log.read_text()

    def run_sql(self, statement, *values):
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url, cursor_factory=psycopg.ClientCursor) as database:
                cursor = database.execute(statement.replace("?", "%s"), values or None)
                return cursor.fetchall() if cursor.description else []
        path = self.folder / "data" / _DATABASE
        with contextlib.closing(sqlite3.connect(path, timeout=20)) as database, database:
            return database.execute(statement, values).fetchall()
