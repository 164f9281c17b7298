"""What all devices of one benchmark share: the way to the servers, and counts of their troubles."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from games.core import Json

if TYPE_CHECKING:
    from playground.bench.link import Link


class Network:
    """`requests` says since when each open turn or command has waited."""

    def __init__(self, ports: Sequence[int], seed: int = 0) -> None:
        self._ports, self._luck = ports, random.Random(seed)
        self.links: set[Link] = set()
        self.requests: dict[tuple[Link, str | int], float] = {}
        self.refusals: Counter[str] = Counter()
        self.reconnections = self.repeats = 0

    def any_port(self) -> int:
        """As a proxy without sticky routing chooses."""
        return self._luck.choice(self._ports)

    def troubles(self) -> Json:
        return {
            "reconnections": self.reconnections,
            "repeats": self.repeats,
            "refusals": dict(self.refusals),
        }

    def close(self) -> None:
        for link in tuple(self.links):
            link.close()
