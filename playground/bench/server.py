"""A real `playground` server in a process of its own, on loopback."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

PLAYGROUND = [sys.executable, "-m", "playground"]
SITE_VARIABLES = (
    "DATABASE_URL",
    "REDIS_URL",
    *(f"PLAYGROUND_{name}" for name in ("URL", "KEEP_DAYS", "LOG", "METRICS_TOKEN", "WORKER")),
)
"""They describe a real site, which a scratch server must not touch or imitate."""
_START_SECONDS = 60


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class LocalServer:
    """Its data and its log lie in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "server.log"
        self.env = {**os.environ, "PLAYGROUND_DATA_DIR": str(folder / "data")}
        for variable in SITE_VARIABLES:
            self.env.pop(variable, None)
        # With --bind, no page can open it to the network.
        self.command = [
            *PLAYGROUND,
            "--no-browser",
            "--port",
            str(self.port),
            "--bind",
            "127.0.0.1",
        ]
        self.cwd = Path(__file__).parents[2]

    def impose(self, limit: str) -> None:
        """One of `limited.LIMITS`, from its next start on."""
        arguments = self.command[len(PLAYGROUND) :]
        self.command = [sys.executable, "-m", "playground.bench.limited", limit, *arguments]

    def start(self) -> Self:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self.command, env=self.env, cwd=self.cwd, stdout=log, stderr=log
            )
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                opener.open(f"{self.url}/healthz", timeout=10).close()
            except OSError:
                time.sleep(0.02)
            else:
                return self
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@contextlib.contextmanager
def scratch_server(games: Sequence[str], limit: str | None = None) -> Iterator[LocalServer]:
    """With the games' kernels compiled first, so that no compiler runs beside the benchmark."""
    with tempfile.TemporaryDirectory() as folder:
        server = LocalServer(Path(folder))
        server.env.pop("PLAYGROUND_LAN", None)
        if limit:
            server.impose(limit)
        for game in games:
            warm_up = [sys.executable, "-m", "playground.realtime.warmup", game]
            subprocess.run(warm_up, env=server.env, cwd=server.cwd, capture_output=True, check=True)
        server.start()
        try:
            yield server
        finally:
            server.kill()
