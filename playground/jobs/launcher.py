"""Starts a worker when there are jobs. An idle site spends no memory on one."""

import logging
import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from django.conf import settings
from django.db import Error, connection

from playground.common.environment import worker_yields
from playground.jobs.models import UNFINISHED, Job

_POLL_SECONDS = 3
_IDLE_SECONDS = 300

if sys.platform == "win32":
    _LOW_PRIORITY = subprocess.IDLE_PRIORITY_CLASS
else:
    _LOW_PRIORITY = 0  # The worker lowers its own.

_log = logging.getLogger(__name__)
_woken = threading.Event()

# Ctrl+C reaches the whole terminal, and the server decides what stops: also while the worker loads.
_WORKER = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); "
    "from playground.jobs.worker import main; main()"
)


def start_worker_on_demand() -> None:
    if os.environ.get("PLAYGROUND_WORKER") != "0":
        threading.Thread(target=_watch_jobs, name="jobs", daemon=True).start()


def wake() -> None:
    _woken.set()


def _watch_jobs() -> None:
    worker: subprocess.Popen[bytes] | None = None
    needed_at = 0.0
    while True:
        _woken.wait(_POLL_SECONDS)
        _woken.clear()
        try:
            if Job.objects.filter(state__in=UNFINISHED).exists():
                needed_at = time.monotonic()
                if worker is None or worker.poll() is not None:
                    worker = _start_worker()
            elif worker and time.monotonic() - needed_at > _IDLE_SECONDS:
                worker.communicate()
                worker = None
        except (Error, OSError) as error:
            _log.warning("Cannot look after the jobs: %s", error)
        finally:
            connection.close()


def _start_worker() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-c", _WORKER],
        cwd=Path(__file__).parents[2],
        env=_environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        creationflags=_LOW_PRIORITY if worker_yields() else 0,
    )


def _environment() -> dict[str, str]:
    # The folder may have been given relative to another working directory.
    return os.environ | {"PLAYGROUND_DATA_DIR": str(settings.DATA_DIR)}
