"""This machine's names and addresses, found without sending anything."""

import ipaddress
import os
import re
import socket
from urllib.parse import urlsplit

import ifaddr
import psutil

from games.core import InputError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
LAN_IN_SCOPE = "playground.lan"

# Linux and macOS give short names. Windows gives the driver's description, and a name in the
# system's language that the user can change.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vmenet|vnic|vbox|lx[cd]br|podman|cni|bridge\d{3}|ap\d|awdl|llw"
    r"|u?tun|tap|ppp|ipsec|wg|zt|feth|gpd|cscotun)"
    r"|virtu[ae]l|hyper-v|\bwsl\b|vmware|vmnet|host-only|loopback|bluetooth|vpn|tunnel|wintun|\btap\b"
    r"|wireguard|tailscale|zerotier|hamachi|anyconnect|fortinet|pangp|juniper|nordlynx|warp|\*",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|^en0$|wi-?fi|wlan|wireless|drahtlos|802\.11", re.IGNORECASE)
_CARRIER_NETWORK = ipaddress.IPv4Network("100.64.0.0/10")  # Which mesh VPNs use too
_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([1-9][0-9]{0,4}))?/?")


def lan_addresses() -> list[str]:
    """IPv4 addresses that other machines may reach, the likeliest first."""
    down = {name for name, facts in psutil.net_if_stats().items() if not facts.isup}
    ranked = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            if isinstance(entry.ip, str) and not is_loopback(entry.ip):
                names = (adapter.nice_name, entry.nice_name)
                ranked.append((entry.nice_name in down, _doubts(entry, names), entry.ip))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def _doubts(entry: ifaddr.IP, names: tuple[str, str]) -> tuple[bool, ...]:
    """What speaks against phones being on this network, the weightiest first."""
    address = ipaddress.IPv4Address(entry.ip)
    return (
        any(map(_VIRTUAL.search, names)) or entry.network_prefix > 30,
        address.is_link_local,
        # A router has a network's first address. If that is ours, we made the network up.
        address.packed[-1] == 1,
        not any(map(_WIRELESS.search, names)),
        address in _CARRIER_NETWORK,
    )


def host_names(*, lan: bool) -> list[str]:
    """The names under which the site answers."""
    names = ["localhost", "127.0.0.1", "[::1]"]
    if lan:
        own = socket.gethostname().lower()
        names += [own, own.split(".")[0] + ".local"]
    if url := public_url():
        names.append(re.sub(r":\d+$", "", urlsplit(url).netloc))
    return names + os.environ.get("PLAYGROUND_HOSTS", "").replace(",", " ").split()


def public_url() -> str:
    """The address in front of the proxy, as browsers write it, or nothing. Raises InputError."""
    if not (url := os.environ.get("PLAYGROUND_URL", "").strip().lower()):
        return ""
    if not (parts := _ORIGIN.fullmatch(url)) or int(parts[3] or 0) > 65535:
        raise InputError("PLAYGROUND_URL must look like https://play.school.example, with no path")
    scheme, host, port = parts.groups()
    is_usual = port in (None, "443" if scheme == "https" else "80")
    return f"{scheme}://{host}" if is_usual else f"{scheme}://{host}:{port}"


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    return host == "localhost" or (
        is_address(host) and ipaddress.ip_address(host.strip("[]")).is_loopback
    )
