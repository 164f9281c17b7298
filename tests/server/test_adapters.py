"""Which of a laptop's addresses goes into the QR code. The adapters are made up."""

from types import SimpleNamespace

import ifaddr
import pytest

from playground.cli import serve
from playground.common import network

WIFI = "192.168.178.34"
# The driver's description, the name that Windows shows, the address
WINDOWS_WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "WLAN", WIFI)
WINDOWS_OTHERS = [
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL (Hyper-V firewall))", "172.29.0.1"),
    ("Hyper-V-Adapter - virtuelles Ethernet", "vEthernet (Default Switch)", "172.18.16.7"),
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
    ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8", "10.0.3.2"),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "LAN-Verbindung* 10", "192.168.137.1"),
    ("TAP-Windows Adapter V9", "LAN-Verbindung", "10.8.0.6"),
    ("WireGuard Tunnel", "Schule", "10.6.0.2"),
    ("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "Ethernet 3", "10.1.2.3"),
    ("Bluetooth Device (Personal Area Network)", "Bluetooth-Netzwerkverbindung", "169.254.8.9"),
    ("Landesnetz", "Landesnetz", "10.20.30.40/32"),
    ("An unknown hypervisor", "Ethernet 4", "10.211.55.1"),
]
UNIX_OTHERS = [
    ("bridge100", "192.168.64.1"),
    ("bridge101", "10.211.55.2"),
    ("vmenet0", "10.37.129.2"),
    ("utun4", "100.101.102.103"),
    ("ppp0", "10.0.0.9"),
    ("docker0", "172.17.0.1"),
    ("wg0", "10.6.0.2"),
    ("en5", "169.254.3.4"),
]


@pytest.fixture
def addresses(monkeypatch):
    def adapter(*names_and_address):
        *names, address = names_and_address
        address, _, prefix = address.partition("/")
        ips = [ifaddr.IP(ip, int(prefix or 24), names[-1]) for ip in (("fe80::1", 0, 0), address)]
        return ifaddr.Adapter(names[0], names[0], ips)

    def of(*adapters, down=()):
        listed = [adapter("lo", "127.0.0.1"), *(adapter(*each) for each in adapters)]
        states = {name: SimpleNamespace(isup=False) for name in down}
        monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: listed)
        monkeypatch.setattr(network.psutil, "net_if_stats", lambda: states)
        return network.lan_addresses()

    return of


@pytest.mark.parametrize("other", WINDOWS_OTHERS + UNIX_OTHERS, ids=lambda other: other[0])
def test_a_real_network_comes_first_and_the_other_is_still_offered(addresses, other):
    cable = ("Realtek PCIe GbE Family Controller", "Ethernet", WIFI)
    for real in (WINDOWS_WIFI, cable, ("en0", WIFI), ("en7", WIFI), ("wlp2s0", WIFI)):
        assert addresses(other, real) == [WIFI, other[-1].partition("/")[0]]


def test_wifi_comes_before_a_dock_unless_it_is_off(addresses):
    dock = ("Realtek USB GbE Family Controller", "Ethernet", "10.0.0.7")
    assert addresses(dock, WINDOWS_WIFI) == [WIFI, "10.0.0.7"]
    assert addresses(dock, WINDOWS_WIFI, down=["WLAN"]) == ["10.0.0.7", WIFI]


def test_hyper_v_may_hold_the_real_address(addresses):
    bridged = ("Hyper-V Virtual Ethernet Adapter #2", "vEthernet (Extern)", WIFI)
    assert addresses(WINDOWS_OTHERS[0], bridged)[0] == WIFI


def test_the_terminal_names_the_likeliest_first(addresses, capsys):
    addresses(("docker0", "172.17.0.1"), ("eth0", "169.254.3.4"), ("wlan0", "192.0.2.7"))
    serve._announce("0.0.0.0", 8000, open_browser=False)
    assert capsys.readouterr().out.splitlines()[1:4] == [
        f"On this network: http://{address}:8000/"
        for address in ("192.0.2.7", "169.254.3.4", "172.17.0.1")
    ]
