"""A real PostgreSQL, Redis and nginx of one's own, on loopback."""

import contextlib
import itertools
import os
import re
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path

from games.core import InputError
from playground.bench.server import Program, free_port
from playground.common.paths import pages_folder

# What /etc/nginx/nginx.conf has around the site's file. One process without a master may run as
# any user, and is ended by one signal.
_NGINX_MAIN = """
daemon off;
master_process off;
pid nginx.pid;
events { worker_connections 20000; }
http {
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path unused;
    scgi_temp_path unused;
    uwsgi_temp_path unused;
    include playground.conf;
}
"""


def _find_postgres() -> Path | None:
    """The folder of its programs, which Debian keeps off the PATH."""
    debian = Path("/usr/lib").glob("postgresql/*/*/initdb")
    found = shutil.which("initdb") or max(debian, default="")
    return Path(found).resolve().parent if found else None


def _find_redis() -> str | None:
    return shutil.which("redis-server") or shutil.which("valkey-server")


def _find_nginx() -> str | None:
    return shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def missing_services() -> list[str]:
    """Of all that a site with several servers needs."""
    needs = {
        "PostgreSQL": _find_postgres(),
        "Redis": _find_redis(),
        "nginx": _find_nginx(),
        "OpenSSL": shutil.which("openssl"),
        "the school extra": find_spec("psycopg") and find_spec("redis"),
    }
    return [name for name, found in needs.items() if not found]


class Postgres(Program):
    """`durable=False` skips fsync, which only a power cut would notice."""

    def __init__(self, folder: Path, *, durable: bool = True) -> None:
        super().__init__(folder, "postgres")
        if (programs := _find_postgres()) is None:
            raise InputError("this needs PostgreSQL's server: sudo apt install postgresql")
        self.programs, self._numbers = programs, itertools.count(1)
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            self.user = "nobody"
            shutil.chown(folder, self.user)
        create = [str(programs / "initdb"), "--pgdata=data", "--username=playground"]
        create += ["--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync"]
        subprocess.run(create, cwd=folder, user=self.user, check=True, capture_output=True)
        options = ["-D", "data", "-h", "127.0.0.1", "-p", self.port, "-k", "", "-N", 200]
        self.command = [programs / "postgres", *options, *([] if durable else ["-F"])]

    def url(self, name: str = "postgres") -> str:
        return f"postgres://playground@127.0.0.1:{self.port}/{name}"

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

    def is_ready(self) -> bool:
        import psycopg

        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(Program):
    """It saves nothing, so a restart forgets everything."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "redis")
        if (program := _find_redis()) is None:
            raise InputError("this needs Redis: sudo apt install redis-server")
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.command = [program, "--bind", "127.0.0.1", "--port", self.port, "--save", ""]


class Nginx(Program):
    """Runs deploy/nginx.conf before these ports, with only its addresses and paths filled in.

    The site is at `tls_port`, and also without TLS at `port`, for the benchmarks' plain clients.
    """

    def __init__(self, folder: Path, ports: Sequence[int], source: Path | None = None) -> None:
        super().__init__(folder, "nginx")
        if (program := _find_nginx()) is None or not shutil.which("openssl"):
            raise InputError("this needs nginx and OpenSSL: sudo apt install nginx openssl")
        self.command = [program, "-p", folder, "-c", "nginx.conf"]
        self.tls_port = free_port()
        certify = ["openssl", "req", "-x509", "-nodes", "-newkey", "ed25519", "-subj", "/CN=bench"]
        certify += ["-keyout", "key.pem", "-out", "certificate.pem"]
        subprocess.run(certify, cwd=folder, check=True, capture_output=True)
        text = (source or pages_folder() / "deploy" / "nginx.conf").read_text()
        for pattern, replacement in {
            r" *server 127\.0\.0\.1:8002.*\n": "",
            r"server 127\.0\.0\.1:8001(.*)": " ".join(rf"server 127.0.0.1:{at}\1" for at in ports),
            r" *listen \[::\].*\n": "",
            r"listen 80;": f"listen 127.0.0.1:{free_port()};",
            r"listen 443": f"listen 127.0.0.1:{self.port}; listen 127.0.0.1:{self.tls_port}",
            r"/etc/playground/": "",
            r"/var/log/nginx/error\.log": self.log.name,
        }.items():
            text = re.sub(pattern, replacement, text)
        (folder / "playground.conf").write_text(text)
        (folder / "nginx.conf").write_text(_NGINX_MAIN)


@contextlib.contextmanager
def scratch_services(*, durable: bool = True) -> Iterator[tuple[Postgres, Redis]]:
    with contextlib.ExitStack() as stack:
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2)]
        postgres = Postgres(folders[0], durable=durable).start()
        stack.callback(postgres.kill)
        redis = Redis(folders[1]).start()
        stack.callback(redis.kill)
        yield postgres, redis
