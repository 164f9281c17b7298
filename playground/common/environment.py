"""Reads the operator's environment variables. Each function raises InputError."""

import ipaddress
import os

from games.core import InputError
from games.core.errors import quoted

_KEEP_DAYS = range(7, 3651)
_SHORTEST_TOKEN = 16


def trusted_proxies() -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    listed = _read("PLAYGROUND_PROXIES").replace(",", " ").split() or ["127.0.0.1", "::1"]
    return [_network(each) for each in listed]


def _network(text: str) -> ipaddress.IPv4Network | ipaddress.IPv6Network:
    try:
        return ipaddress.ip_network(text)
    except ValueError:
        raise InputError(
            "PLAYGROUND_PROXIES must list addresses or networks, such as 10.0.0.0/24, "
            f"not {quoted(text)}"
        ) from None


def metrics_token() -> str:
    token = _read("PLAYGROUND_METRICS_TOKEN")
    if 0 < len(token) < _SHORTEST_TOKEN:
        raise InputError(f"PLAYGROUND_METRICS_TOKEN needs at least {_SHORTEST_TOKEN} characters")
    return token


def keep_days() -> int | None:
    if not (days := _read("PLAYGROUND_KEEP_DAYS")):
        return None
    if not (days.isdecimal() and len(days) < 10 and int(days) in _KEEP_DAYS):
        raise InputError(
            f"PLAYGROUND_KEEP_DAYS must be a whole number from {_KEEP_DAYS[0]} to {_KEEP_DAYS[-1]}"
        )
    return int(days)


def log_format() -> str:
    if (chosen := _read("PLAYGROUND_LOG") or "plain") not in ("plain", "json"):
        raise InputError("PLAYGROUND_LOG must be plain or json")
    return chosen


def worker_yields() -> bool:
    """Whether a worker runs at a low priority, so that people's games come first."""
    return _read("PLAYGROUND_WORKER_YIELDS") != "0"


def _read(variable: str) -> str:
    return os.environ.get(variable, "").strip()
