"""A real `playground` server in a process of its own, on loopback."""

import contextlib
import os
import socket
import sqlite3
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).parents[2]
PLAYGROUND = [sys.executable, "-m", "playground"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """With `lan`, it runs as `--lan` does and answers to classroom.test, but only on loopback."""

    def __init__(self, folder, *, lan=False, command=None, env=None, cwd=ROOT):
        self.folder = folder
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "server.log"
        self.env = {**os.environ, "PLAYGROUND_DATA_DIR": str(folder / "data"), **(env or {})}
        words = command or [*PLAYGROUND, "--no-browser", "--port", "{port}"]
        self._command = [str(word).replace("{port}", str(self.port)) for word in words]
        self._cwd = cwd
        if lan:
            self._command += ["--lan", "--bind", "127.0.0.1"]
            self.env["PLAYGROUND_HOSTS"] = "classroom.test"

    def start(self):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, env=self.env, cwd=self._cwd, stdout=log, stderr=log
            )
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                opener.open(f"{self.url}/healthz", timeout=10).close()
            except OSError:
                time.sleep(0.02)
            else:
                return self
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def run_sql(self, statement, *values):
        path = self.folder / "data" / "playground.sqlite3"
        with contextlib.closing(sqlite3.connect(path, timeout=20)) as database, database:
            return database.execute(statement, values).fetchall()

    def kill(self):
        self.process.kill()
        self.process.wait()
