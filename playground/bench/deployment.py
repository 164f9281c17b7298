"""The processes of a whole site, started for one benchmark and ended after it."""

import contextlib
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from playground.bench.lesson import GAMES
from playground.bench.server import PLAYGROUND, LocalServer
from playground.bench.services import Postgres, Redis, scratch_services

_COMPILE_SECONDS = 600


class Worker:
    """`playground worker`, with the settings of the server that it is `like`."""

    def __init__(self, like: LocalServer) -> None:
        self._like, self.log = like, like.folder / "worker.log"

    def start(self) -> None:
        with self.log.open("ab") as log:
            self._earlier_bytes = log.tell()
            self.process = subprocess.Popen(
                [*PLAYGROUND, "worker"],
                env=self._like.env,
                cwd=self._like.cwd,
                stdout=log,
                stderr=log,
            )

    def keep_running(self) -> None:
        """It does not start while its database is away, so a service manager would try again."""
        if (status := self.process.poll()) is None:
            return
        if b"The worker is ready" in self.log.read_bytes()[self._earlier_bytes :]:
            raise RuntimeError(f"the worker has ended by itself, with status {status}")
        self.start()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@dataclass
class Deployment:
    servers: list[LocalServer] = field(default_factory=list)
    worker: Worker | None = None
    postgres: Postgres | None = None
    redis: Redis | None = None

    @property
    def ports(self) -> list[int]:
        return [server.port for server in self.servers]

    def copy_logs(self, folder: Path) -> None:
        named = {f"server-{number}": each for number, each in enumerate(self.servers, 1)}
        others = {"worker": self.worker, "postgres": self.postgres, "redis": self.redis}
        for name, part in (named | others).items():
            if part:
                shutil.copyfile(part.log, folder / f"{name}.log")


@contextlib.contextmanager
def deployed(
    processes: int = 1, *, services: bool = False, worker: bool = False
) -> Iterator[Deployment]:
    """On SQLite, unless there are several `processes` or `services` are asked for."""
    site, env = Deployment(), {"PLAYGROUND_WORKER": "0"}
    with contextlib.ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, _interrupt))
        if services or processes > 1:
            site.postgres, site.redis = stack.enter_context(scratch_services())
            env |= {"DATABASE_URL": site.postgres.create_database(), "REDIS_URL": site.redis.url}
        for _ in range(processes):
            server = LocalServer(Path(stack.enter_context(tempfile.TemporaryDirectory())))
            own = ("PLAYGROUND_DATA_DIR", "PLAYGROUND_CACHE_DIR")
            server.env = env | {
                name: value
                for name, value in server.env.items()
                if name in own or not name.startswith("PLAYGROUND_")
            }
            if not site.servers:
                _compile_kernels(server)
            stack.callback(end, server)
            site.servers.append(server.start())
        if worker:
            site.worker = Worker(site.servers[0])
            stack.callback(end, site.worker)
            site.worker.start()
        _wait_for_compilers(site)
        yield site


def end(started: LocalServer | Worker) -> None:
    """Kill it with whatever it has started."""
    if hasattr(started, "process") and started.process.poll() is None:
        children = psutil.Process(started.process.pid).children(recursive=True)
        started.kill()
        for child in children:
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()


def _interrupt(*_signal: object) -> None:
    signal.raise_signal(signal.SIGINT)


def _compile_kernels(server: LocalServer) -> None:
    for game in GAMES:
        warm_up = [sys.executable, "-m", "playground.realtime.warmup", game]
        subprocess.run(warm_up, env=server.env, cwd=server.cwd, capture_output=True, check=True)


def _wait_for_compilers(site: Deployment) -> None:
    """A server warms its games one after another, in processes that would share the cores."""
    servers = [psutil.Process(server.process.pid) for server in site.servers]
    busy_at = start = time.monotonic()
    while (now := time.monotonic()) - busy_at < 1 and now - start < _COMPILE_SECONDS:
        if any(server.children() for server in servers):
            busy_at = now
        time.sleep(0.1)
