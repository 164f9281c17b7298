"""The processes of a whole site, started for one benchmark and ended after it."""

import contextlib
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from playground.bench.server import PLAYGROUND, LocalServer, Program
from playground.bench.services import Nginx, Postgres, Redis, scratch_services
from playground.bench.sockets import Network
from playground.common.paths import host_key

GAMES = ("backgammon", "2048", "pacman")
_COMPILE_SECONDS = 600
_KEPT_VARIABLES = ("PLAYGROUND_DATA_DIR", "PLAYGROUND_CACHE_DIR")


class Worker(Program):
    """`playground worker`, with the settings of the server that it is `like`."""

    def __init__(self, like: LocalServer) -> None:
        super().__init__(like.folder, "worker")
        self.command, self.env, self.cwd = [*PLAYGROUND, "worker"], like.env, like.cwd

    def is_ready(self) -> bool:
        """Jobs wait in the queue meanwhile."""
        return True

    def keep_running(self) -> None:
        """It does not start while its database is away, so a service manager would try again."""
        if (status := self.process.poll()) is None:
            return
        if b"The worker is ready" in self.log.read_bytes()[self.earlier_log_bytes :]:
            raise RuntimeError(f"the worker has ended by itself, with status {status}")
        self.start()


@dataclass
class Deployment:
    servers: list[LocalServer] = field(default_factory=list)
    worker: Worker | None = None
    postgres: Postgres | None = None
    redis: Redis | None = None
    nginx: Nginx | None = None

    @property
    def services(self) -> dict[str, Program]:
        named = {"postgres": self.postgres, "redis": self.redis, "nginx": self.nginx}
        return {name: service for name, service in named.items() if service}

    def network(self) -> Network:
        """Behind a proxy, opening a room takes the host key, which the first server has made."""
        if self.nginx:
            return Network(self.nginx.port, host_key(self.servers[0].folder / "data"))
        return Network(self.servers[0].port)

    def copy_logs(self, folder: Path) -> None:
        named = {f"server-{number}": each for number, each in enumerate(self.servers, 1)}
        for name, program in {**named, "worker": self.worker, **self.services}.items():
            if program:
                shutil.copyfile(program.log, folder / f"{name}.log")


@contextlib.contextmanager
def deployed(
    processes: int = 1,
    *,
    services: bool = False,
    worker: bool = False,
    games: Sequence[str] = GAMES,
    limit: str | None = None,
) -> Iterator[Deployment]:
    """On SQLite, unless `services` are asked for. Several `processes` get those, and nginx.

    The kernels of `games` are compiled first. `limit` is one of `limited.LIMITS`.
    """
    site, env = Deployment(), {"PLAYGROUND_WORKER": "0"}
    with contextlib.ExitStack() as stack:
        stack.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, _interrupt))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if services or processes > 1:
            site.postgres, site.redis = stack.enter_context(scratch_services())
            env |= {"DATABASE_URL": site.postgres.create_database(), "REDIS_URL": site.redis.url}
        for number in range(processes):
            (folder / str(number)).mkdir()
            server = LocalServer(folder / str(number))
            server.env = env | {
                name: value
                for name, value in server.env.items()
                if name in _KEPT_VARIABLES or not name.startswith("PLAYGROUND_")
            }
            if limit:
                server.impose(limit)
            if not site.servers:
                _compile_kernels(server, games)
            stack.callback(server.kill_with_children)
            site.servers.append(server.start())
        if processes > 1:
            site.nginx = Nginx(folder, [server.port for server in site.servers]).start()
            stack.callback(site.nginx.kill)
        if worker:
            site.worker = Worker(site.servers[0]).start()
            stack.callback(site.worker.kill_with_children)
        _wait_for_compilers(site)
        yield site


def _interrupt(*_signal: object) -> None:
    signal.raise_signal(signal.SIGINT)


def _compile_kernels(server: LocalServer, games: Sequence[str]) -> None:
    for game in games:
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
