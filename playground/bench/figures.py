"""Processor time and quantiles, as every benchmark reports them."""

import contextlib
import time
from collections.abc import Sequence

import psutil

from games.core import Json
from playground.bench.deployment import Deployment


class Meter:
    """Processor time from its making on, by who spent it."""

    def __init__(self, site: Deployment) -> None:
        self._site = site
        self._before, self._start = self._totals(), time.monotonic()

    def seconds(self) -> dict[str, float]:
        return {name: total - self._before[name] for name, total in self._totals().items()}

    def cores(self) -> Json:
        elapsed = time.monotonic() - self._start
        return {name: round(spent / elapsed, 3) for name, spent in self.seconds().items()}

    def _totals(self) -> dict[str, float]:
        site = self._site
        totals = {
            "server": sum(_family_seconds(server.process.pid) for server in site.servers),
            "generator": time.process_time(),
        }
        for name, service in site.services.items():
            totals[name] = _family_seconds(service.process.pid)
        return totals


def _family_seconds(pid: int) -> float:
    """With its children, living or ended: PostgreSQL has one for each connection."""
    parent, total = psutil.Process(pid), 0.0
    for process in (parent, *parent.children()):
        with contextlib.suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def quantiles_ms(seconds: Sequence[float], **quantiles: float) -> Json:
    in_order = sorted(seconds)
    return {
        name: round(1000 * in_order[min(int(share * len(in_order)), len(in_order) - 1)], 1)
        if in_order
        else None
        for name, share in quantiles.items()
    }
