"""People's games come before jobs."""

import sys

import psutil
import pytest

from tests.support.coach import eventually, upload
from tests.support.matches import BLUNDERS


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has classes of priority")
def test_a_worker_runs_below_its_servers_priority(start_server, visit):
    server = start_server(env={"PLAYGROUND_WORKER_YIELDS": ""})
    process = psutil.Process(server.process.pid)
    upload(visit(server), BLUNDERS, "Zoë")
    lowered = min(process.nice() + 15, 19)
    assert eventually(lambda: lowered in [child.nice() for child in process.children()])
    server.kill_with_children()
