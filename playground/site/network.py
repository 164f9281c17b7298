"""This machine's names and addresses, found without sending anything."""

import ipaddress
import os
import re
import socket
from urllib.parse import urlsplit

import ifaddr

from games.core import InputError

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale")
_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([1-9][0-9]{0,4}))?/?")


def lan_addresses() -> list[str]:
    """IPv4 addresses that other machines may reach, the likeliest first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for entry in adapter.ips:
            if isinstance(entry.ip, str):
                address = ipaddress.IPv4Address(entry.ip)
                if not address.is_loopback:
                    ranked.append((virtual, address.is_link_local, entry.ip))
    return [address for *_, address in sorted(ranked)]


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
