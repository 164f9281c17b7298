"""Our own framing is held to Autobahn's: the same bytes in, the same messages and bytes out."""

import asyncio
import itertools
from types import SimpleNamespace

import pytest
from daphne.ws_protocol import WebSocketFactory, WebSocketProtocol
from hypothesis import example, given, settings
from hypothesis import strategies as st
from twisted.internet.testing import StringTransport
from websockets.frames import Frame, Opcode

from playground.server.framing import ShortcutFraming

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


class Transport(StringTransport):
    def unregisterProducer(self):
        """Autobahn calls it although it has registered none."""


def opened(protocol_class):
    """An accepted socket whose events wait in `application_queue`."""
    server = SimpleNamespace(
        root_path="",
        proxy_forwarded_address_header=None,
        create_application=lambda protocol, scope: asyncio.Queue(),
        **dict.fromkeys(["protocol_connected", "protocol_disconnected", "log_action"], ignore),
    )
    factory = WebSocketFactory(server)
    factory.protocol = protocol_class
    factory.setProtocolOptions(openHandshakeTimeout=0, closeHandshakeTimeout=0, autoPingTimeout=60)
    protocol = factory.buildProtocol(None)
    protocol._raw_query_string = b""
    protocol.makeConnection(Transport())
    protocol.dataReceived(HANDSHAKE)
    protocol.serverAccept()
    protocol.application_queue.get_nowait()
    protocol.transport.clear()
    return protocol


def ignore(*arguments):
    pass


def outcome(protocol_class, reads):
    protocol = opened(protocol_class)
    for data in reads:
        protocol.dataReceived(data)
    queue = protocol.application_queue
    events = [queue.get_nowait() for _ in range(queue.qsize())]
    return events, protocol.transport.value(), protocol.state


def frame(payload, opcode=Opcode.TEXT, *, fin=True, mask=True):
    return Frame(opcode, payload, fin).serialize(mask=mask)


texts = st.text(max_size=9).map(str.encode) | st.sampled_from([0, 125, 126, 300]).map(b"x".__mul__)
sound_frames = (
    st.builds(frame, texts)
    | st.builds(frame, st.binary(max_size=5), st.sampled_from([Opcode.BINARY, Opcode.PING]))
    | st.just(frame(b"", Opcode.PONG))
    | st.just(frame(b"in two ", fin=False) + frame(b"parts", Opcode.CONT))
)
last_frames = st.binary(max_size=9) | st.sampled_from(
    [
        frame(b"", Opcode.CLOSE),
        frame(b"\xff is no UTF-8"),
        frame(b"without a mask", mask=False),
        frame(b"a fragment that never ends", fin=False),
    ]
)


@settings(max_examples=300)
@given(st.lists(sound_frames, max_size=6), last_frames, st.sets(st.integers(1, 60), max_size=3))
@example([frame(b"one"), frame(b"two")], b"", {9})
def test_frames_are_read_as_autobahn_reads_them(frames, last, cuts):
    data = b"".join([*frames, last, frame(b"too late")])
    reads = [data[start:end] for start, end in itertools.pairwise([0, *sorted(cuts), None])]
    reads = list(filter(None, reads))
    assert outcome(ShortcutFraming, reads) == outcome(WebSocketProtocol, reads)


@pytest.mark.parametrize("length", [1, 125, 126, 65_535, 65_536])
def test_frames_are_written_as_autobahn_writes_them(length):
    ours, theirs = opened(ShortcutFraming), opened(WebSocketProtocol)
    for protocol in (ours, theirs):
        protocol.serverSend("x" * length)
        protocol.serverSend("é" * length)
        protocol.serverSend(bytes(length), binary=True)
    assert ours.transport.value() == theirs.transport.value() != b""


def test_short_messages_do_not_pass_through_autobahn():
    protocol = opened(ShortcutFraming)
    protocol.dataReceived(frame(b"one") + frame(b"", Opcode.PONG) + frame(b"two"))
    assert protocol.application_queue.qsize() == 2
    assert protocol.trafficStats.incomingWebSocketMessages == 0


def test_a_message_is_as_good_as_the_answer_to_daphnes_ping():
    protocol = opened(ShortcutFraming)
    protocol._sendAutoPing()
    assert protocol.autoPingTimeoutCall
    protocol.dataReceived(frame(b"still here"))
    assert not protocol.autoPingTimeoutCall


def test_nothing_is_sent_after_the_close():
    protocol = opened(ShortcutFraming)
    protocol.serverClose()
    protocol.transport.clear()
    protocol.serverSend("too late")
    assert protocol.transport.value() == b""
