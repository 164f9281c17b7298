"""The faults. Each confirms that it has taken effect, and leaves the site to mend itself."""

import asyncio
import contextlib
import random
import socket
import time

import msgspec
import psutil

from playground.bench.deployment import Deployment, end
from playground.bench.device import Device
from playground.bench.faults.disk import CAN_FILL, full_disk
from playground.bench.faults.lesson import Lesson
from playground.bench.faults.owner import find_owner, lease_holders
from playground.bench.faults.plan import DECK, Fault
from playground.bench.faults.stored import database_of
from playground.bench.link import Link
from playground.bench.network import Network
from playground.bench.server import LocalServer
from playground.bench.services import Postgres, Redis

_AT_THE_OWNER = 0.75
_POLL_SECONDS = 0.1
_JOB_START_SECONDS = 5


class NoEffect(Exception):
    """A fault that did not happen must not be counted."""


def kinds_for(site: Deployment) -> set[str]:
    kinds = set(DECK) if site.postgres else set(DECK) - {"restart_redis", "restart_postgres"}
    return kinds if CAN_FILL else kinds - {"fill_disk"}


class Injector:
    """`takeovers` holds the seconds from an owner's death to a write by its successor."""

    def __init__(self, site: Deployment, network: Network, lesson: Lesson) -> None:
        self._site, self._network, self._lesson = site, network, lesson
        self.takeovers: list[float] = []
        self._restart: asyncio.Task[LocalServer] | None = None

    async def inject(self, fault: Fault) -> None:
        await getattr(self, f"_{fault.kind}")(random.Random(fault.seed))
        self.tend_worker()

    def tend_worker(self) -> None:
        assert self._site.worker
        self._site.worker.keep_running()

    async def wait_for_servers(self) -> None:
        """A killed server starts again while the next faults strike."""
        if self._restart:
            await self._restart
        for server in self._site.servers:
            if (status := server.process.poll()) is not None:
                raise RuntimeError(f"a server has ended by itself, with status {status}")

    async def _kill_server(self, luck: random.Random) -> None:
        victim, owners = await self._choose_server(luck)
        struck = time.monotonic()
        end(victim)
        _confirm(not _listens(victim.port), "the server still listens")
        await self._time_takeover(victim, struck, owners)
        self._restart = asyncio.create_task(asyncio.to_thread(victim.start))

    async def _freeze_server(self, luck: random.Random) -> None:
        """It wakes after its successor has written, and still believes itself the owner."""
        victim, owners = await self._choose_server(luck)
        process, struck = psutil.Process(victim.process.pid), time.monotonic()
        process.suspend()
        try:
            await self._time_takeover(victim, struck, owners)
            await asyncio.sleep(luck.uniform(1, 3))
            _confirm(process.status() == psutil.STATUS_STOPPED, "the server is not frozen")
        finally:
            process.resume()

    async def _choose_server(self, luck: random.Random) -> tuple[LocalServer, set[str]]:
        """Also gives who holds the leases that it must lose, if any."""
        await self.wait_for_servers()
        if len(self._site.servers) == 1:
            return self._site.servers[0], set()
        owner = await asyncio.to_thread(find_owner, self._site)
        if luck.random() < _AT_THE_OWNER:
            return owner, await asyncio.to_thread(lease_holders, self._site)
        return self._other_than(owner), set()

    def _other_than(self, server: LocalServer) -> LocalServer:
        return next(each for each in self._site.servers if each is not server)

    async def _time_takeover(self, victim: LocalServer, struck: float, owners: set[str]) -> None:
        if owners:
            await self._write_through(self._other_than(victim))
            seconds = time.monotonic() - struck
            successors = await asyncio.to_thread(lease_holders, self._site)
            _confirm(successors != owners, "the room has not changed its owner")
            self.takeovers.append(seconds)

    async def _write_through(self, server: LocalServer) -> None:
        teacher = self._lesson.teacher
        with contextlib.closing(teacher.device.link(teacher.wall.path, server.port)) as console:
            await console.command("title", "Drill")

    async def _kill_worker(self, _luck: random.Random) -> None:
        """In the middle of a job, if it is ready for one."""
        worker, job = self._site.worker, await self._lesson.submit_job()
        assert worker
        for _ in range(round(_JOB_START_SECONDS / _POLL_SECONDS)):
            _path, answer = await Device(self._network).get(f"/jobs/{job}/")
            if msgspec.json.decode(answer)["state"] != "queued":
                break
            await asyncio.sleep(_POLL_SECONDS)
        worker.keep_running()
        end(worker)
        _confirm(worker.process.returncode not in (None, 0), "the worker was not killed")
        worker.start()

    async def _restart_redis(self, luck: random.Random) -> None:
        await self._restart_service(self._site.redis, luck)

    async def _restart_postgres(self, luck: random.Random) -> None:
        await self._restart_service(self._site.postgres, luck)

    async def _restart_service(self, service: Postgres | Redis | None, luck: random.Random) -> None:
        assert service
        await self.wait_for_servers()  # A server does not start without its database.
        await asyncio.to_thread(service.kill)
        _confirm(not _listens(service.port), "the service still listens")
        await asyncio.sleep(luck.uniform(0, 2))
        await asyncio.to_thread(service.start)

    async def _cut_sockets(self, luck: random.Random) -> None:
        links = self._some_links(luck, 0.5)
        wires = [link.wire for link in links]
        for wire in wires:
            wire.transport.abort()
        await asyncio.sleep(_POLL_SECONDS)
        still_open = [link for link in links if link.is_open and link.wire in wires]
        _confirm(bool(links) and not still_open, "no socket was cut")

    async def _stall_sockets(self, luck: random.Random) -> None:
        """After a long stall, pages have reconnected by the time that their old messages arrive."""
        seconds = luck.choice((2, 8))
        wires = [link.wire for link in self._some_links(luck, 0.3)]
        for wire in wires:
            wire.stall()
        await asyncio.sleep(seconds)
        _confirm(
            bool(wires) and not any(wire.transport.is_reading() for wire in wires), "all flows"
        )
        for wire in wires:
            wire.flow()

    def _some_links(self, luck: random.Random, share: float) -> list[Link]:
        links = [link for link in self._network.links if link.is_open]
        return luck.sample(links, min(len(links), 1 + int(share * len(links))))

    async def _fill_disk(self, luck: random.Random) -> None:
        await self.wait_for_servers()
        seconds = luck.uniform(1, 3)
        if postgres := self._site.postgres:
            await asyncio.to_thread(self._fill_postgres, postgres, seconds)
            return
        server, refused = self._site.servers[0], self._network.refusals["storage"]
        assert self._site.worker
        async with asyncio.TaskGroup() as group:
            with full_disk([server.process.pid, self._site.worker.process.pid]):
                write = group.create_task(self._write_through(server))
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


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
