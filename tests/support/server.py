"""A real `playground` server in a process of its own, on loopback."""

import contextlib
import sqlite3
from pathlib import Path

import psycopg

from playground.bench.server import PLAYGROUND as PLAYGROUND
from playground.bench.server import LocalServer
from playground.bench.server import free_port as free_port

ROOT = Path(__file__).parents[2]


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

    def read_log(self):
        return self.log.read_text()

    def run_sql(self, statement, *values):
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url, cursor_factory=psycopg.ClientCursor) as database:
                cursor = database.execute(statement.replace("?", "%s"), values or None)
                return cursor.fetchall() if cursor.description else []
        path = self.folder / "data" / "playground.sqlite3"
        with contextlib.closing(sqlite3.connect(path, timeout=20)) as database, database:
            return database.execute(statement, values).fetchall()
