"""The parts from which the benchmarks' figures come, on made-up times."""

import asyncio
import random
import subprocess
import sys
from collections import Counter
from unittest.mock import Mock

import pytest
from websockets.frames import Frame, Opcode

from playground.bench.faults.injection import CAN_FILL, full_disk
from playground.bench.faults.plan import FAULT_KINDS, plan_lesson
from playground.bench.school import Timetable
from playground.bench.sockets import Head
from playground.bench.viewers import Gaps
from playground.bench.websocket import WebSocketClient


def test_a_stall_counts_against_every_action_that_fell_due_in_it(monkeypatch):
    start = Mock(asyncio.Future, result=lambda: 0.0)
    timetable = Timetable(2, Mock(uniform=lambda *_: 1.0), start)
    for moment in (1.5, 8.0, 8.5):
        monkeypatch.setattr("playground.bench.school.time", Mock(monotonic=lambda at=moment: at))
        timetable.seen()
    assert timetable.delays(begin=2, end=10, now=12) == [5.0, 3.5, 5.0, 3.0]
    assert timetable.count_seen(2, 10) == 2


def test_a_viewer_is_charged_for_silence_and_not_for_a_death():
    gaps = Gaps()
    for moment, phase in ((0, "playing"), (1, None), (2, "dying"), (5, "ready"), (9, "playing")):
        gaps.note(Head("frame", phase=phase), moment)
    assert (gaps.rate(end=9), gaps.rate(end=11)) == (1, 0.5)


def test_the_client_reads_messages_however_their_bytes_are_split():
    messages, heard, rng = [b"a", b"b" * 126, b"c" * 70_000, b"halves"], [], random.Random(0)
    frames = [Frame(Opcode.TEXT, each) for each in messages[:3]]
    frames += [Frame(Opcode.TEXT, b"hal", fin=False), Frame(Opcode.PING, b"")]
    frames += [Frame(Opcode.CONT, b"ves")]
    data = b"HTTP/1.1 101 Yes\r\n\r\n" + b"".join(each.serialize(mask=False) for each in frames)
    client, transport = (
        WebSocketClient(0, "/", "", heard.append, Mock()),
        Mock(is_closing=lambda: False),
    )
    client.connection_made(transport)
    while data:
        size = min(len(data), rng.randint(1, 4))
        client.get_buffer(-1)[:size], data = data[:size], data[size:]
        client.buffer_updated(size)
    assert heard == messages
    assert transport.write.call_args.args[0][0] == 0x80 | Opcode.PONG


def test_a_plan_follows_from_its_seed_and_deals_every_kind():
    plan = plan_lesson(50, 7, FAULT_KINDS)
    assert plan == plan_lesson(50, 7, FAULT_KINDS) != plan_lesson(50, 8, FAULT_KINDS)
    assert Counter(fault.kind for part in plan for fault in part.faults) == Counter(FAULT_KINDS * 5)


@pytest.mark.skipif(not CAN_FILL, reason="needs Linux and prlimit")
def test_a_full_disk_fails_real_writes_and_only_for_a_while(tmp_path):
    script = (
        "import pathlib, sys\n"
        "for line in sys.stdin:\n"
        "    try: print(pathlib.Path('file').write_text('x'), flush=True)\n"
        "    except OSError as error: print(error.strerror, flush=True)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, **pipes) as writer:

        def write():
            print(file=writer.stdin, flush=True)
            return writer.stdout.readline().strip()

        assert write() == "1"
        with full_disk([writer.pid]):
            assert write() == "File too large"
        assert write() == "1"
