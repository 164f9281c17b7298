import ipaddress

import pytest
from asgiref.sync import async_to_sync

from games.core import InputError
from playground.common import environment
from playground.common.network import public_url
from playground.ops.proxy import behind_proxy


@pytest.fixture
def seen(settings):
    """The client, scheme and host that the site sees. No request leaves the process."""
    settings.PUBLIC_URL = "https://play.school.test"
    settings.TRUSTED_PROXIES = list(map(ipaddress.ip_network, ["127.0.0.1", "10.0.0.0/24"]))

    def send(peer, *forwarded, kind="http"):
        scopes = []

        async def site(scope, _receive, _send):
            scopes.append(scope)

        headers = [(b"host", b"localhost"), (b"x-forwarded-proto", b"https")]
        headers += [(b"x-forwarded-for", each.encode()) for each in forwarded]
        scope = {"type": kind, "scheme": "http", "client": [peer, 1], "headers": headers}
        async_to_sync(behind_proxy(site))(scope, None, None)
        return scopes[0]["client"][0], scopes[0]["scheme"], dict(scopes[0]["headers"])[b"host"]

    return send


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("127.0.0.1", ["192.0.2.7"], "192.0.2.7"),
        ("::ffff:127.0.0.1", ["2001:db8::7"], "2001:db8::7"),
        ("127.0.0.1", ["198.51.100.1, 192.0.2.7"], "192.0.2.7"),
        ("127.0.0.1", ["198.51.100.1", "192.0.2.7,10.0.0.3"], "192.0.2.7"),
        ("127.0.0.1", ["192.0.2.7, unknown"], "127.0.0.1"),
        ("127.0.0.1", [], "127.0.0.1"),
    ],
)
def test_the_client_is_the_last_address_that_our_proxies_saw(seen, peer, forwarded, client):
    assert seen(peer, *forwarded) == (client, "https", b"play.school.test")
    assert seen(peer, *forwarded, kind="websocket")[:2] == (client, "wss")


def test_anyone_elses_headers_are_ignored(seen, settings):
    assert seen("192.0.2.7", "198.51.100.1") == ("192.0.2.7", "http", b"localhost")
    settings.PUBLIC_URL = ""
    assert seen("127.0.0.1", "198.51.100.1") == ("127.0.0.1", "http", b"localhost")


@pytest.mark.parametrize(
    ("given", "meant"),
    [(" HTTPS://Play.Test:443/", "https://play.test"), ("http://[::1]:443", "http://[::1]:443")],
)
def test_the_public_address_is_written_as_browsers_write_it(monkeypatch, given, meant):
    monkeypatch.setenv("PLAYGROUND_URL", given)
    assert public_url() == meant


@pytest.mark.parametrize(
    ("variable", "read", "values"),
    [
        ("URL", public_url, ["a.test", "https://a.test/b", "https://u@a.test", "http://a:70000"]),
        ("PROXIES", environment.trusted_proxies, ["*", "10.0.0.1/8"]),
        ("KEEP_DAYS", environment.keep_days, ["0", "6", "3651", "-9", "1y", "9" * 5000]),
        ("LOG", environment.log_format, ["xml"]),
        ("METRICS_TOKEN", environment.metrics_token, ["short"]),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, variable, read, values):
    for value in values:
        monkeypatch.setenv(f"PLAYGROUND_{variable}", value)
        with pytest.raises(InputError, match=f"PLAYGROUND_{variable}"):
            read()
