"""Programs that a benchmark or a test starts on loopback, and a `playground` server among them."""

import contextlib
import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, Self

import psutil

PLAYGROUND = [sys.executable, "-m", "playground"]
SITE_VARIABLES = (
    "DATABASE_URL",
    "REDIS_URL",
    *(f"PLAYGROUND_{name}" for name in ("URL", "KEEP_DAYS", "LOG", "METRICS_TOKEN", "WORKER")),
)
"""They describe a real site, which a scratch server must not touch or imitate."""
_START_SECONDS = 240
# Below those that systems give to connections and to whoever asks for any port.
_PORT_BLOCKS = range(11_000, 32_000, 100)


def _own_ports() -> Iterator[int]:
    """A process claims a block for good, by holding the UDP port of its first number."""
    with contextlib.ExitStack() as claims:
        for first in _PORT_BLOCKS:
            claim = socket.socket(type=socket.SOCK_DGRAM)
            try:
                claim.bind(("127.0.0.1", first))
            except OSError:
                claim.close()
            else:
                claims.enter_context(claim)
                yield from range(first, first + _PORT_BLOCKS.step)


_unused_ports = _own_ports()


def free_port() -> int:
    """No other call gets it, in this process or another, so it is still free for a later start."""
    for port in _unused_ports:
        with contextlib.suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port))
            return port
    raise RuntimeError("No port is free.")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Program:
    """It keeps its files and its log in `folder`, and may be killed and started again."""

    process: subprocess.Popen[bytes]
    command: list[Any]
    user: str | None = None

    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.port, self.log = folder, free_port(), folder / f"{name}.log"
        self.cwd, self.env = folder, dict(os.environ)

    def start(self) -> Self:
        """Returns once it is ready."""
        with self.log.open("ab") as log:
            self.earlier_log_bytes = log.tell()
            self.process = self.launch([str(word) for word in self.command], log)
        deadline = time.monotonic() + _START_SECONDS
        while not self.is_ready():
            if time.monotonic() > deadline or self.process.poll() is not None:
                self.kill()
                raise RuntimeError(f"The {self.log.stem} did not start:\n{self.log.read_text()}")
            time.sleep(0.02)
        return self

    def launch(self, command: list[str], log: BinaryIO) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command, env=self.env, cwd=self.cwd, user=self.user, stdout=log, stderr=log
        )

    def is_ready(self) -> bool:
        return is_listening(self.port)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def kill_with_children(self) -> None:
        if hasattr(self, "process") and self.process.poll() is None:
            children = psutil.Process(self.process.pid).children(recursive=True)
            self.kill()
            for child in children:
                with contextlib.suppress(psutil.NoSuchProcess):
                    child.kill()


class LocalServer(Program):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "server")
        self.url, self.cwd = f"http://127.0.0.1:{self.port}", Path(__file__).parents[2]
        self.env["PLAYGROUND_DATA_DIR"] = str(folder / "data")
        for variable in SITE_VARIABLES:
            self.env.pop(variable, None)
        # With --bind, no page can open it to the network.
        self.command = [*PLAYGROUND, "--no-browser", "--port", str(self.port), "--bind=127.0.0.1"]

    def impose(self, limit: str) -> None:
        """One of `limited.LIMITS`, from its next start on."""
        arguments = self.command[len(PLAYGROUND) :]
        self.command = [sys.executable, "-m", "playground.bench.limited", limit, *arguments]

    def is_ready(self) -> bool:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            opener.open(f"{self.url}/healthz", timeout=10).close()
        except OSError:
            return False
        return True
