"""What the bots' benchmarks share."""

import contextlib
from collections.abc import Iterator

from playground.bench.deployment import deployed
from playground.bench.server import LocalServer
from tests.support.client import Visitor


@contextlib.contextmanager
def settled_server() -> Iterator[LocalServer]:
    """One that has loaded the agents that it loads at its start."""
    with deployed(games=["2048", "backgammon", "pacman"]) as site:
        [server] = site.servers
        with contextlib.closing(Visitor(server.url)) as visitor:
            visitor.open(visitor.new_game(mode="local"))
        yield server
