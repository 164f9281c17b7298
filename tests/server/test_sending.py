"""Messages arrive whole and in order, also when the connection's buffers are full."""

import subprocess
import sys

from websockets.sync.client import connect

from tests.support.client import PATIENCE_SECONDS
from tests.support.server import ROOT, free_port

# The second is more than the system buffers. It empties them while the later ones are sent.
SIZES = [10, 20_000_000, 10, 300_000, 10]
SERVER = f"""
import asyncio, sys
from django.conf import settings

settings.configure(
    DAPHNE_WEBSOCKET_MAX_MESSAGE_SIZE=0, DAPHNE_WEBSOCKET_MAX_FRAME_SIZE=0, FILE_ALLOWANCES={{}}
)
from playground.server.serving import run_server

async def flood(scope, receive, send):
    await send({{"type": "websocket.accept"}})
    for number, size in enumerate({SIZES}):
        await send({{"type": "websocket.send", "text": str(number) * size}})
        await asyncio.sleep(0.05)

run_server(flood, "127.0.0.1", int(sys.argv[1]), lambda _port: print(flush=True))
"""


def test_no_message_overtakes_one_that_did_not_fit():
    command = [sys.executable, "-c", SERVER, str(port := free_port())]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            with connect(f"ws://127.0.0.1:{port}/", max_size=None, proxy=None) as socket:
                texts = [socket.recv(PATIENCE_SECONDS) for _size in SIZES]
        finally:
            server.kill()
    assert [(set(text), len(text)) for text in texts] == [
        ({str(number)}, size) for number, size in enumerate(SIZES)
    ]
