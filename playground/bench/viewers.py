"""`playground bench viewers`: many watch one agent play Pac-Man at 25 Hz."""

import asyncio
import contextlib
import time

from games.core import Json
from playground.bench.browser import Browser
from playground.bench.deployment import Deployment
from playground.bench.figures import Meter, quantiles_ms
from playground.bench.sockets import PATIENCE_SECONDS, Head, PageSocket


class Gaps:
    """The seconds between one viewer's frames while she runs. A death is a planned rest."""

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self._running_since: float | None = None

    def note(self, head: Head, now: float) -> None:
        if self._running_since is not None:
            self.seconds.append(now - self._running_since)
        self._running_since = now if head.phase in (None, "playing") else None

    def rate(self, end: float) -> float:
        """A viewer who hears nothing more is charged for the silence."""
        waited = sum(self.seconds) + end - (self._running_since or end)
        return len(self.seconds) / waited if waited else 0.0


async def watch_one_game(site: Deployment, count: int, seconds: float, agent: str) -> Json:
    with contextlib.closing(site.network()) as network:
        async with asyncio.timeout(PATIENCE_SECONDS):
            host = Browser(network)
            path, _page = await host.submit("/pacman/new", {"agent": agent, "seed": "viewers"})
            controls = await host.open_page(path)
            await controls.command("pause")
            others = [await Browser(network).open_page(path) for _ in range(count - 1)]
            sockets = [controls, *others]
            for socket in sockets:
                await socket.until(bool)
            await controls.command("resume")
        meter, start, all_gaps = Meter(site), time.monotonic(), list(map(_gaps_of, sockets))
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await controls.until(lambda at: at["status"] == "finished")
        end, cores = time.monotonic(), meter.cores()
    rates = sorted(gaps.rate(end) for gaps in all_gaps)
    waits = [gap for gaps in all_gaps for gap in gaps.seconds]
    return {
        "viewers": count,
        "agent": agent,
        "seconds": round(end - start, 1),
        "frames": len(waits),
        "slowest_hz": round(rates[0], 2),
        "median_hz": round(rates[count // 2], 2),
        **quantiles_ms(waits, median_gap_ms=0.5, p99_gap_ms=0.99, longest_gap_ms=1),
        "cores": cores,
        **network.troubles(),
    }


def _gaps_of(socket: PageSocket) -> Gaps:
    gaps = Gaps()
    socket.on_frame = lambda head: gaps.note(head, time.monotonic())
    return gaps
