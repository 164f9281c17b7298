"""A real PostgreSQL and a real Redis of one's own, on loopback, which may be killed."""

import contextlib
import itertools
import os
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from games.core import InputError
from playground.bench.server import free_port

_START_SECONDS = 60


def find_postgres() -> Path | None:
    """The folder of its programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib").glob("postgresql/*/*/initdb"), default=""
    )
    return Path(found).resolve().parent if found else None


def find_redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


class _Service:
    process: subprocess.Popen[bytes]

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, free_port()
        self.log = folder / "service.log"

    def _launch(self, command: list[Any], answers: Callable[[], bool], **options: Any) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [str(word) for word in command], cwd=self.folder, stdout=log, stderr=log, **options
            )
        deadline = time.monotonic() + _START_SECONDS
        while time.monotonic() < deadline and self.process.poll() is None:
            if answers():
                return
            time.sleep(0.05)
        self.kill()
        raise RuntimeError(f"{command[0]} did not start:\n{self.log.read_text()}")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Postgres(_Service):
    """`durable=False` skips fsync, which only a power cut would notice."""

    def __init__(self, folder: Path, *, durable: bool = True) -> None:
        super().__init__(folder)
        if (programs := find_postgres()) is None:
            raise InputError("this needs PostgreSQL's server: sudo apt install postgresql")
        self.programs, self._durable, self._numbers = programs, durable, itertools.count(1)
        self._as_user: dict[str, Any] = {}
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self._as_user = {"user": "nobody"}
            shutil.chown(folder, "nobody")
        create = [
            "-D",
            "data",
            "-U",
            "playground",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        ]
        subprocess.run(
            [programs / "initdb", *create],
            cwd=folder,
            check=True,
            capture_output=True,
            **self._as_user,
        )

    def url(self, name: str = "postgres") -> str:
        return f"postgres://playground@127.0.0.1:{self.port}/{name}"

    def start(self) -> Self:
        options = ["-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", "", "-N", 200]
        command = [self.programs / "postgres", *options, *([] if self._durable else ["-F"])]
        self._launch(command, self._answers, **self._as_user)
        return self

    def kill(self) -> None:
        """As in a crash: the next start recovers from the write-ahead log."""
        self.process.send_signal(getattr(signal, "SIGQUIT", signal.SIGTERM))
        self.process.wait()

    def create_database(self, template: str = "template1") -> str:
        """Gives its address."""
        import psycopg

        name = f"site{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url(name)

    def _answers(self) -> bool:
        import psycopg

        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(_Service):
    """It saves nothing, so a restart forgets everything."""

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> Self:
        if (program := find_redis()) is None:
            raise InputError("this needs Redis: sudo apt install redis-server")
        self._launch(
            [program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""], self._answers
        )
        return self

    def _answers(self) -> bool:
        import redis

        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False


@contextlib.contextmanager
def scratch_services(*, durable: bool = True) -> Iterator[tuple[Postgres, Redis]]:
    with contextlib.ExitStack() as stack:
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2)]
        postgres = Postgres(folders[0], durable=durable).start()
        stack.callback(postgres.kill)
        redis = Redis(folders[1]).start()
        stack.callback(redis.kill)
        yield postgres, redis
