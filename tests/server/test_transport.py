"""The connection between asyncio and Twisted's protocols, over a pair of loopback sockets."""

import asyncio
import socket

import pytest
from twisted.internet.protocol import Protocol

from playground.server.transport import Connection
from tests.support.loops import run_async


async def connected():
    """A started connection, the stream at its other end, and an event for its closing."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        accepted, peer = listener.accept()
    closed = asyncio.Event()
    connection = Connection(Protocol(), peer, lambda _connection: closed.set())
    await connection.start(accepted)
    return connection, reader, writer, closed


@pytest.mark.parametrize("close", [Connection.loseConnection, Connection.abortConnection])
def test_what_is_written_before_the_close_arrives_and_nothing_after(close):
    async def scenario():
        connection, reader, writer, closed = await connected()
        connection.write(b"one ")
        connection.writeSequence([b"two ", b"three"])
        close(connection)
        connection.write(b" too late")
        received = await reader.read()
        await closed.wait()
        writer.close()
        return received

    assert run_async(scenario()) == b"one two three"


def test_a_peer_that_stops_reading_pauses_the_protocol_and_may_still_leave():
    class Producer:
        paused = asyncio.Event()
        pauseProducing = paused.set

    async def scenario():
        connection, _reader, writer, closed = await connected()
        connection.registerProducer(Producer, True)
        connection.write(bytes(30_000_000))
        await Producer.paused.wait()
        assert not closed.is_set()
        writer.write_eof()
        await closed.wait()
        writer.close()

    run_async(scenario())
