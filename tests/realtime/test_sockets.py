"""The base of all consumers, on ASGI events and without a server."""

import asyncio
import json

import msgspec
import pytest

from playground.realtime.sockets import Ack, Command, Socket
from tests.support.loops import run_async


class Probe(Socket):
    """Waits for `gate` in the step `waits_in`, and notes what happens."""

    decoder = msgspec.json.Decoder(Command | Ack)

    def __init__(self, waits_in=""):
        super().__init__()
        self.waits_in, self.notes, self.sent = waits_in, [], []
        self.waiting, self.gate, self.events = asyncio.Event(), asyncio.Event(), asyncio.Queue()
        self.events.put_nowait({"type": "websocket.connect"})
        self.task = asyncio.create_task(self({"headers": []}, self.events.get, self._keep))

    async def _keep(self, event):
        self.sent.append(event)

    async def step(self, name):
        if name == self.waits_in:
            self.waiting.set()
            await self.gate.wait()
        self.notes.append(name)

    async def opened(self):
        self.on_close(lambda _viewer: self.step("closed"))
        await self.step("opened")

    async def handle(self, message):
        await self.step(message.name)

    async def pong(self, token):
        await self.step(token)

    def command(self, name):
        text = json.dumps({"type": "command", "key": name, "name": name})
        self.events.put_nowait({"type": "websocket.receive", "text": text})

    def answer_ping(self, token):
        self.events.put_nowait({"type": "websocket.pong", "token": token})


async def let_tasks_run():
    for _ in range(20):
        await asyncio.sleep(0)


@pytest.mark.parametrize("deliver", [Probe.command, Probe.answer_ping])
def test_a_cancelled_socket_finishes_its_message_and_takes_no_other(deliver):
    async def scenario():
        socket = Probe(waits_in="first")
        deliver(socket, "first")
        deliver(socket, "second")
        await socket.waiting.wait()
        socket.task.cancel()
        await asyncio.wait([socket.task])
        assert socket.notes == ["opened", "closed"]
        socket.gate.set()
        await let_tasks_run()
        return socket.notes

    assert run_async(scenario()) == ["opened", "closed", "first"]


def test_a_socket_that_is_cancelled_while_opening_stops_at_once():
    async def scenario():
        socket = Probe(waits_in="opened")
        await socket.waiting.wait()
        socket.task.cancel()
        await asyncio.wait([socket.task])
        socket.gate.set()
        await let_tasks_run()
        return socket.notes

    assert run_async(scenario()) == ["closed"]


def test_a_backlog_on_one_socket_lets_others_be_heard():
    async def scenario():
        flooded, other = Probe(), Probe()
        other.notes = flooded.notes
        await let_tasks_run()
        for _ in range(100):
            flooded.command("flood")
        other.command("other")
        await let_tasks_run()
        return flooded.notes

    notes = run_async(scenario())
    assert notes.count("flood") == 100
    assert notes.index("other") < 20


def test_a_ping_goes_out_in_order_with_the_messages():
    async def scenario():
        socket = Probe()
        await let_tasks_run()
        await socket.viewer.ping("7")
        await socket.viewer.tell({"type": "done"})
        return socket.sent[1:]

    assert run_async(scenario()) == [
        {"type": "websocket.ping", "token": "7"},
        {"type": "websocket.send", "text": '{"type":"done"}'},
    ]
