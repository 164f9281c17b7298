"""Gets a game's agents ready without stalling the server.

Compiling holds the GIL for seconds, so a subprocess (this module, run as a program) fills
the cache first and the server only loads from it.
"""

import asyncio
import contextlib
import functools
import gc
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from filelock import FileLock

from games.core.registry import GAMES

_log = logging.getLogger(__name__)

_POLL_SECONDS = 0.02
_RETRY_SECONDS = 10


class WarmUp:
    """Compiles and loads the kernels and weights of one game's agents, once in a process."""

    def __init__(self, game: str) -> None:
        self._game = game
        self._progress = (0, 1)
        self._wanted = False
        self._finished = False
        self._failed_at: float | None = None
        self._loading = threading.Lock()

    async def wait(self, report: Callable[[int, int], Awaitable[None]] | None = None) -> None:
        """Return once the agents are ready, reporting steps done and in all meanwhile."""
        if not self._wanted:
            self._wanted = True
            self._load_in_background()
        reported = None
        while not self._finished:
            if report and reported != self._progress:
                reported = self._progress
                await report(*reported)
            await asyncio.sleep(_POLL_SECONDS)

    def is_broken(self) -> bool:
        """Whether loading has failed. Asking tries again now and then, since the cause may pass."""
        if (failed_at := self._failed_at) is None:
            return False
        if time.monotonic() - failed_at > _RETRY_SECONDS and not self._loading.locked():
            self._load_in_background()
        return True

    def load(self) -> None:
        """Blocks. A failure is logged, and shows in `is_broken`."""
        from agents.core.registry import warm_up_steps

        with self._loading:
            if self._finished and self._failed_at is None:
                return
            try:
                self.compile()
                for step in warm_up_steps(self._game):
                    step()
                _exempt_from_collection()
                self._failed_at = None
            except Exception:
                if self._failed_at is None:
                    _log.exception("Could not get the %s agents ready", self._game)
                self._failed_at = time.monotonic()
            finally:
                self._finished = True

    def compile(self) -> bool:
        """Fill the cache, if there is one. After a failure, `load` meets the same and logs it."""
        if (marker := _marker(self._game)) is None:
            return True
        # On a full disk, `load` compiles by itself.
        with contextlib.suppress(OSError):
            if marker.exists():
                _check_cache(marker.parent)
            if not marker.exists():
                with FileLock(f"{marker}.lock"):  # Against other threads, and other servers.
                    if not marker.exists():
                        self._run_compiler()
        return marker.exists()

    def _load_in_background(self) -> None:
        threading.Thread(target=self.load, name=f"warm {self._game}", daemon=True).start()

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


_warm_ups: dict[str, WarmUp] = {}


def warm_up(game: str) -> WarmUp:
    return _warm_ups.get(game) or _warm_ups.setdefault(game, WarmUp(game))


def broken_agents() -> list[str]:
    """The games whose agents this process has failed to load."""
    return [game for game, each in _warm_ups.copy().items() if each.is_broken()]


def warm_up_in_background(games: Sequence[str]) -> None:
    """Load the first game's agents. The others are only compiled: they cost memory to load."""
    first, *others = map(warm_up, games)

    def work() -> None:
        first.load()
        for other in others:
            if not other.compile():
                other.load()

    threading.Thread(target=work, name="warm up", daemon=True).start()


def _exempt_from_collection() -> None:
    """Numba's and Django's objects stay for good, and a collection among them stalls all games."""
    gc.collect()
    gc.freeze()


@functools.cache
def _check_cache(markers: Path) -> None:
    """Have the subprocess compile damaged kernels again. Otherwise the server itself would."""
    from games.core.kernels import discard_damaged_kernels

    if discard_damaged_kernels():
        _log.warning("Some compiled agents were damaged, and are compiled again")
        for marker in markers.glob("*.compiled"):
            marker.unlink(missing_ok=True)


def _marker(game: str) -> Path | None:
    """The file that says that this game is compiled, or None without a cache."""
    if game in GAMES and GAMES[game].file:  # Plain Python has nothing to compile.
        return None
    from games.core.kernels import cache_folder

    folder = cache_folder("games", "agents")
    return folder / f"{game}.compiled" if folder else None


def _compile_here(game: str) -> None:
    from agents.core.registry import warm_up_steps

    gc.set_threshold(100_000)  # Collecting as often as usual takes a tenth of the time.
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
