"""Gets a game's agents ready without stalling the server.

Compiling holds the GIL for seconds, so a subprocess (this module, run as a program) fills
the cache first and the server only loads from it.
"""

import asyncio
import functools
import gc
import logging
import subprocess
import sys
import threading
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from filelock import FileLock

_log = logging.getLogger(__name__)

_POLL_SECONDS = 0.02


class WarmUp:
    def __init__(self, game: str) -> None:
        self._game = game
        self._progress = (0, 1)
        self._wanted = False
        self._finished = False
        self._loading = threading.Lock()

    async def wait(self, report: Callable[[int, int], Awaitable[None]] | None = None) -> None:
        """Return once the agents are ready, reporting steps done and in all meanwhile."""
        if not self._wanted:
            self._wanted = True
            threading.Thread(target=self.load, name=f"warm {self._game}", daemon=True).start()
        reported = None
        while not self._finished:
            if report and reported != self._progress:
                reported = self._progress
                await report(*reported)
            await asyncio.sleep(_POLL_SECONDS)

    def load(self) -> None:
        from agents.core.registry import warm_up_steps

        with self._loading:
            try:
                if not self._finished:
                    self.compile()
                    for step in warm_up_steps(self._game):
                        step()
                    _exempt_from_collection()
            except Exception:
                _log.exception("Could not get the %s agents ready", self._game)
            finally:
                self._finished = True

    def compile(self) -> None:
        """Fill the cache. After a failure, `load` meets the same one and logs it."""
        marker = _marker(self._game)
        if marker is None or marker.exists():
            return
        with FileLock(f"{marker}.lock"):  # Against other threads, and other servers.
            if not marker.exists():
                self._run_compiler()

    def _run_compiler(self) -> None:
        with subprocess.Popen(
            [sys.executable, "-m", __name__, self._game],
            cwd=Path(__file__).parents[2],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as compiler:
            for line in compiler.stdout or ():
                done, total = map(int, line.split())
                self._progress = (done, total + 1)  # Loading is the last step.


@functools.cache
def warm_up(game: str) -> WarmUp:
    return WarmUp(game)


def warm_up_in_background(games: Sequence[str]) -> None:
    """Load the first game's agents. The others are only compiled: they cost memory to load."""
    first, *others = map(warm_up, games)

    def work() -> None:
        first.load()
        for other in others:
            other.compile()

    threading.Thread(target=work, name="warm up", daemon=True).start()


def _exempt_from_collection() -> None:
    """Numba's and Django's objects stay for good, and each walk through them stalls every game."""
    gc.collect()
    gc.freeze()


def _marker(game: str) -> Path | None:
    from games.core.kernels import cache_folder

    folder = cache_folder("games", "agents")
    return folder / f"{game}.compiled" if folder else None


def _compile_here(game: str) -> None:
    from agents.core.registry import warm_up_steps

    marker, steps = _marker(game), warm_up_steps(game)
    print(1, len(steps) + 1, flush=True)
    for done, step in enumerate(steps, start=2):
        step()
        print(done, len(steps) + 1, flush=True)
    if marker:
        marker.touch()
    gc.freeze()  # Whoever waits for this process need not wait for its last collections.


if __name__ == "__main__":
    _compile_here(sys.argv[1])
