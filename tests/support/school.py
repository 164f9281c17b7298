"""Several servers on one PostgreSQL and Redis, behind a proxy that takes them in turn."""

import asyncio
import contextlib
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor

from playground.bench.server import free_port
from tests.support.server import Server


class School:
    """Stands in for a `Server`. Its processes share no folder."""

    def __init__(self, folder, env, processes=2):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.servers = []
        for number in range(processes):
            (folder / str(number)).mkdir()
            self.servers.append(Server(folder / str(number), env=env))
        self.env, self.run_sql = self.servers[0].env, self.servers[0].run_sql
        self._turns = itertools.cycle(self.servers)

    def start(self):
        with ThreadPoolExecutor() as threads:
            list(threads.map(Server.start, self.servers))
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        listening = asyncio.start_server(self._connect, "127.0.0.1", self.port, backlog=1000)
        self._proxy = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        return self

    def kill(self):
        self._loop.call_soon_threadsafe(self._proxy.close)
        for server in self.servers:
            server.kill()

    def read_log(self):
        return "".join(server.read_log() for server in self.servers)

    async def _connect(self, reader, writer):
        for server in itertools.islice(self._turns, len(self.servers)):
            with contextlib.suppress(OSError):
                answers, requests = await asyncio.open_connection("127.0.0.1", server.port)
                await asyncio.gather(_copy(reader, requests), _copy(answers, writer))
                break
        writer.close()


async def _copy(reader, writer):
    with contextlib.suppress(OSError), contextlib.closing(writer):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
