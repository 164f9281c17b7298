"""The faults. Each confirms that it has taken effect, and leaves the site to mend itself."""

import asyncio
import contextlib
import os
import random
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence

import msgspec
import psutil

from playground.bench.browser import Browser
from playground.bench.deployment import Deployment
from playground.bench.faults.lesson import Lesson
from playground.bench.faults.plan import FAULT_KINDS, Fault
from playground.bench.faults.stored import database_of
from playground.bench.server import LocalServer, is_listening
from playground.bench.services import Postgres, Redis
from playground.bench.sockets import Network, PageSocket

CAN_FILL = hasattr(psutil, "RLIMIT_FSIZE") and bool(shutil.which("prlimit"))
_AT_THE_OWNER = 0.75
_POLL_SECONDS = 0.1
_JOB_START_SECONDS = 5


class NoEffect(Exception):
    """A fault that did not happen must not be counted."""


def kinds_for(site: Deployment) -> set[str]:
    kinds = (
        set(FAULT_KINDS)
        if site.postgres
        else set(FAULT_KINDS) - {"restart_redis", "restart_postgres"}
    )
    return kinds if CAN_FILL else kinds - {"fill_disk"}


class Injector:
    """`takeovers` holds the seconds from an owner's death to a write by its successor."""

    def __init__(self, site: Deployment, network: Network, lesson: Lesson) -> None:
        self._site, self._network, self._lesson = site, network, lesson
        self.takeovers: list[float] = []
        self._restart: asyncio.Task[LocalServer] | None = None

    async def inject(self, fault: Fault) -> None:
        await getattr(self, f"_{fault.kind}")(random.Random(fault.seed))
        self.keep_worker_running()

    def keep_worker_running(self) -> None:
        assert self._site.worker
        self._site.worker.keep_running()

    async def wait_for_servers(self) -> None:
        """A killed server starts again while the next faults strike."""
        if self._restart:
            await self._restart
        for server in self._site.servers:
            if (status := server.process.poll()) is not None:
                raise RuntimeError(f"a server has ended by itself, with status {status}")

    async def _kill_server(self, rng: random.Random) -> None:
        victim, is_owner = await self._choose_server(rng)
        struck = time.monotonic()
        victim.kill_with_children()
        _confirm(not is_listening(victim.port), "the server still listens")
        if is_owner:
            await self._time_takeover(victim, struck)
        self._restart = asyncio.create_task(asyncio.to_thread(victim.start))

    async def _freeze_server(self, rng: random.Random) -> None:
        """It wakes after its successor has written, and still believes itself the owner."""
        victim, is_owner = await self._choose_server(rng)
        process, struck = psutil.Process(victim.process.pid), time.monotonic()
        process.suspend()
        try:
            if is_owner:
                await self._time_takeover(victim, struck)
            await asyncio.sleep(rng.uniform(1, 3))
            _confirm(process.status() == psutil.STATUS_STOPPED, "the server is not frozen")
        finally:
            process.resume()

    async def _choose_server(self, rng: random.Random) -> tuple[LocalServer, bool]:
        """Also gives whether another server must take the room over."""
        await self.wait_for_servers()
        if len(self._site.servers) == 1:
            return self._site.servers[0], False
        owner = await asyncio.to_thread(self._find_owner)
        if rng.random() < _AT_THE_OWNER:
            return owner, True
        return next(each for each in self._site.servers if each is not owner), False

    def _find_owner(self) -> LocalServer:
        """The room is all there is to own."""
        query = "SELECT address FROM cluster_ownership WHERE expires > now()"
        servers = {f"127.0.0.1:{server.port}": server for server in self._site.servers}
        with database_of(self._site) as database:
            for _ in range(100):
                if lease := database.execute(query).fetchone():
                    return servers[lease[0]]
                time.sleep(_POLL_SECONDS)
        raise RuntimeError("no server holds a lease")

    async def _time_takeover(self, victim: LocalServer, struck: float) -> None:
        await self._write()
        seconds = time.monotonic() - struck
        successor = await asyncio.to_thread(self._find_owner)
        _confirm(successor is not victim, "the room has not changed its owner")
        self.takeovers.append(seconds)

    async def _write(self) -> None:
        """Through a new socket, as from a page that is opened just now."""
        teacher = self._lesson.teacher
        with contextlib.closing(teacher.browser.connect(teacher.wall.path)) as console:
            await console.command("title", "Drill")

    async def _kill_worker(self, _rng: random.Random) -> None:
        """In the middle of a job, if it is ready for one."""
        worker, job = self._site.worker, await self._lesson.submit_job()
        assert worker
        for _ in range(round(_JOB_START_SECONDS / _POLL_SECONDS)):
            _path, answer = await Browser(self._network).get(f"/jobs/{job}/")
            if msgspec.json.decode(answer)["state"] != "queued":
                break
            await asyncio.sleep(_POLL_SECONDS)
        worker.keep_running()
        worker.kill_with_children()
        _confirm(worker.process.returncode not in (None, 0), "the worker was not killed")
        worker.start()

    async def _restart_redis(self, rng: random.Random) -> None:
        await self._restart_service(self._site.redis, rng)

    async def _restart_postgres(self, rng: random.Random) -> None:
        await self._restart_service(self._site.postgres, rng)

    async def _restart_service(self, service: Postgres | Redis | None, rng: random.Random) -> None:
        assert service
        await self.wait_for_servers()  # A server does not start without its database.
        await asyncio.to_thread(service.kill)
        _confirm(not is_listening(service.port), "the service still listens")
        await asyncio.sleep(rng.uniform(0, 2))
        await asyncio.to_thread(service.start)

    async def _cut_sockets(self, rng: random.Random) -> None:
        sockets = self._some_sockets(rng, 0.5)
        clients = [socket.client for socket in sockets]
        for client in clients:
            client.transport.abort()
        await asyncio.sleep(_POLL_SECONDS)
        still_open = [socket for socket in sockets if socket.is_open and socket.client in clients]
        _confirm(bool(sockets) and not still_open, "no socket was cut")

    async def _stall_sockets(self, rng: random.Random) -> None:
        """After a long stall, pages have reconnected by the time that their old messages arrive."""
        seconds = rng.choice((2, 8))
        clients = [socket.client for socket in self._some_sockets(rng, 0.3)]
        for client in clients:
            client.stall()
        await asyncio.sleep(seconds)
        still_reading = [client for client in clients if client.transport.is_reading()]
        _confirm(bool(clients) and not still_reading, "no socket was stalled")
        for client in clients:
            client.unstall()

    def _some_sockets(self, rng: random.Random, share: float) -> list[PageSocket]:
        sockets = [socket for socket in self._network.sockets if socket.is_open]
        return rng.sample(sockets, min(len(sockets), 1 + int(share * len(sockets))))

    async def _fill_disk(self, rng: random.Random) -> None:
        await self.wait_for_servers()
        seconds = rng.uniform(1, 3)
        if postgres := self._site.postgres:
            await asyncio.to_thread(self._fill_postgres, postgres, seconds)
            return
        server, refused = self._site.servers[0], self._network.refusals["storage"]
        assert self._site.worker
        async with asyncio.TaskGroup() as group:
            with full_disk([server.process.pid, self._site.worker.process.pid]):
                write = group.create_task(self._write())
                await asyncio.sleep(seconds)
                while not write.done() and self._network.refusals["storage"] == refused:
                    await asyncio.wait([write], timeout=_POLL_SECONDS)
                _confirm(self._network.refusals["storage"] > refused, "no write has failed")

    def _fill_postgres(self, postgres: Postgres, seconds: float) -> None:
        """PostgreSQL stops when it cannot write its log, and is started again as a service is."""
        import psycopg

        def can_write() -> bool:
            with contextlib.suppress(psycopg.Error), database_of(self._site) as database:
                database.execute("DROP TABLE IF EXISTS drill; CREATE TABLE drill ()")
                return True
            return False

        _confirm(can_write(), "writes failed even before")
        with full_disk([postgres.process.pid]):
            time.sleep(seconds)
            _confirm(not can_write(), "writes still succeed")
        for _ in range(600):
            if postgres.process.poll() is not None:
                postgres.start()
            if can_write():
                return
            time.sleep(_POLL_SECONDS)
        raise RuntimeError("PostgreSQL has not come back")


def _confirm(happened: bool, otherwise: str) -> None:
    if not happened:
        raise NoEffect(otherwise)


@contextlib.contextmanager
def full_disk(pids: Sequence[int]) -> Iterator[None]:
    """Every write to a file fails in these processes and their children: files may have no size."""
    usual, _hard = psutil.Process().rlimit(psutil.RLIMIT_FSIZE)
    try:
        _limit(pids, "0")
        yield
    finally:
        _limit(pids, "unlimited" if usual == psutil.RLIM_INFINITY else str(usual))


def _limit(pids: Sequence[int], size: str) -> None:
    """Parents go first, since a child that is born meanwhile inherits their limit."""
    for pid in pids:
        with contextlib.suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            # A process's own user may set its limits. Under root, PostgreSQL has another.
            user = parent.uids().real if os.getuid() == 0 else None
            _limit_one(pid, size, user)
            for child in parent.children(recursive=True):
                _limit_one(child.pid, size, user)


def _limit_one(pid: int, size: str, user: int | None) -> None:
    """This fails for a process that has just ended, so the drill tries a write to be sure."""
    command = ["prlimit", f"--pid={pid}", f"--fsize={size}:"]
    subprocess.run(command, user=user, capture_output=True, check=False)
