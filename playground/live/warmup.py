"""Gets a game's agents ready without stalling the server.

Compiling holds the GIL for seconds, so a subprocess (this module, run as a program) fills
the cache first and the server only loads from it.
"""

import asyncio
import functools
import logging
import subprocess
import sys
import threading
from collections.abc import Awaitable, Callable
from pathlib import Path

_log = logging.getLogger(__name__)

_POLL_SECONDS = 0.05


class WarmUp:
    def __init__(self, game: str) -> None:
        self._game = game
        self._progress = (0, 1)
        self._finished = False
        threading.Thread(target=self._run, name=f"warm {game}", daemon=True).start()

    async def wait(self, report: Callable[[int, int], Awaitable[None]] | None = None) -> None:
        """Return once the agents are ready, reporting steps done and in all meanwhile."""
        reported = None
        while not self._finished:
            if report and reported != self._progress:
                reported = self._progress
                await report(*reported)
            await asyncio.sleep(_POLL_SECONDS)

    def _run(self) -> None:
        from agents.core.registry import warm_up_steps
        from games.core.kernels import cache_folder

        try:
            folder = cache_folder("games", "agents")
            marker = folder and folder / f"{self._game}.compiled"
            if marker and not marker.exists() and self._compile_apart():
                marker.touch()
            for step in warm_up_steps(self._game):
                step()
        except Exception:
            _log.exception("Could not get the %s agents ready", self._game)
        finally:
            self._finished = True

    def _compile_apart(self) -> bool:
        command = [sys.executable, "-m", __name__, self._game]
        root = Path(__file__).parents[2]
        with subprocess.Popen(
            command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as compiler:
            for line in compiler.stdout or ():
                done, total = map(int, line.split())
                self._progress = (done, total + 1)  # Loading is the last step.
        # After a failure, the same steps fail again in this process, where they are logged.
        return compiler.returncode == 0


@functools.cache
def warm_up(game: str) -> WarmUp:
    """Start getting this game's agents ready, once."""
    return WarmUp(game)


def _compile(game: str) -> None:
    from agents.core.registry import warm_up_steps

    steps = warm_up_steps(game)
    print(1, len(steps) + 1, flush=True)
    for done, step in enumerate(steps, start=2):
        step()
        print(done, len(steps) + 1, flush=True)


if __name__ == "__main__":
    _compile(sys.argv[1])
