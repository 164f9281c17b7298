"""Two ends of a tunnel, with the test as their postman."""

import asyncio

import msgspec
import pytest

from playground.cluster import leases, link
from playground.cluster.tunnels import Tunnels, Unanswered
from tests.support.loops import run_async


class Pair:
    def __init__(self):
        self.sends, self.endings = [], []
        self.front, self.owner = Tunnels(None), Tunnels(self._serve)

    async def _serve(self, lease, scope, receive, send):
        await receive()
        self.sends.append(send)
        self.endings.append(await receive())

    async def open(self):
        shown = []

        async def show(event):
            shown.append(event["text"])

        scope, events = {"type": "websocket"}, asyncio.Queue()
        events.put_nowait({"type": "websocket.connect"})
        task = asyncio.create_task(self.front.relay(leases.NODE, "game:1", scope, events.get, show))
        await self.deliver()
        return shown, task

    async def deliver(self):
        """Gives what the owner sent."""
        carried = b""
        for sender, recipient in [(self.front, self.owner), (self.owner, self.front)] * 2:
            for _ in range(5):
                await asyncio.sleep(0)
            for _node, data in sender.link._seal():
                recipient.link._open(msgspec.msgpack.decode(data, type=link._Envelope))
                carried += data * (sender is self.owner)
        return carried


@pytest.fixture
def owned(monkeypatch):
    monkeypatch.setitem(leases._held, "game:1", object())


def test_a_frame_crosses_once_for_each_language_and_keeps_its_place(owned):
    async def scenario():
        pair = Pair()
        shown = [(await pair.open())[0] for _ in range(6)]
        for number, send in enumerate(pair.sends):
            await send({"text": ["English frame", "German frame"][number % 2]})
        await pair.sends[0]({"text": "German frame"})
        await pair.sends[0]({"text": "English frame"})
        carried = await pair.deliver()
        assert (carried.count(b"English"), carried.count(b"German")) == (2, 1)
        assert shown[0] == ["English frame", "German frame", "English frame"]
        assert shown[1:3] == [["German frame"], ["English frame"]]

    run_async(scenario())


def test_a_lost_frame_is_noticed_from_the_next_heartbeat(owned):
    async def scenario():
        pair = Pair()
        shown, relaying = await pair.open()
        await pair.sends[0]({"text": "lost"})
        pair.owner.link._seal()
        await pair.deliver()
        assert not relaying.done()

        pair.owner.link.outbox(leases.NODE)
        await pair.deliver()
        assert relaying.done() and shown == []
        assert [event["type"] for event in pair.endings] == ["websocket.disconnect"]

    run_async(scenario())


def test_a_process_serves_only_what_it_owns():
    async def scenario():
        pair = Pair()
        _shown, relaying = await pair.open()
        with pytest.raises(Unanswered):
            await relaying
        assert pair.sends == []

    run_async(scenario())
