"""This machine's names and addresses, found without sending anything."""

import ipaddress
import os
import socket

import ifaddr

_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "tailscale")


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
    return names + os.environ.get("PLAYGROUND_HOSTS", "").replace(",", " ").split()


def is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True
