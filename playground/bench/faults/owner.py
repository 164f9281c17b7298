"""Which server owns the drill's room. A lease does not say which process holds it."""

import time

import psutil

from playground.bench.deployment import Deployment
from playground.bench.faults.stored import database_of
from playground.bench.server import LocalServer

_RENEWER = """
    SELECT client_port FROM pg_stat_activity
    WHERE query LIKE 'UPDATE cluster_ownership SET expires%'
    AND query_start > now() - interval '1 second'"""
_TRIES = 100


def find_owner(site: Deployment) -> LocalServer:
    """The one that renews a lease, since the room is all there is to own."""
    with database_of(site) as database:
        for _ in range(_TRIES):
            for (port,) in database.execute(_RENEWER).fetchall():
                for server in site.servers:
                    connections = psutil.Process(server.process.pid).net_connections()
                    if any(each.laddr and each.laddr.port == port for each in connections):
                        return server
            time.sleep(0.1)
    raise RuntimeError("no server renews a lease")


def lease_holders(site: Deployment) -> set[str]:
    with database_of(site) as database:
        leases = database.execute("SELECT node FROM cluster_ownership WHERE expires > now()")
        return {node for (node,) in leases}
