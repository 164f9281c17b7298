import pytest
from django.core import signing
from django.http import HttpResponse
from django.test import Client
from django.utils.crypto import salted_hmac

from games.core import InputError
from playground.common.rates import SharedRateLimit
from playground.visitors import hosting
from playground.visitors.models import HostKey


@pytest.fixture(autouse=True)
def _on_a_network(settings):
    settings.LAN = True


def browser_with(key):
    browser = Client()
    assert browser.post("/host-key/", {"key": key}).status_code == 302
    return browser


def opens_a_room(browser, **fields):
    return {302: True, 403: False}[browser.post("/class/", {"open": "", **fields}).status_code]


def test_revoking_locks_out_one_teachers_browsers_and_nobody_else(command, settings):
    ada, ben = command("host-keys", "add", "Ada"), command("host-keys", "add", "Ben Öz")
    adas, others = [browser_with(ada), Client()], [browser_with(ben.lower().replace("-", " "))]
    others.append(browser_with(command("host-keys", "site")))
    assert opens_a_room(adas[1], key=ada)
    console = adas[0].post("/class/").url
    assert all(map(opens_a_room, adas + others))

    command("host-keys", "revoke", "Ada")
    assert not any(map(opens_a_room, adas))
    assert not opens_a_room(Client(), key=ada)
    assert all(map(opens_a_room, others))
    assert adas[0].get(console).status_code == 200
    assert command("host-keys", "list").split()[1:] == ["Ben", "Öz"]

    assert opens_a_room(browser_with(command("host-keys", "add", "Ada")))
    assert not any(map(opens_a_room, adas))


def test_neither_the_database_nor_the_cookie_holds_the_key(command, settings):
    key = command("host-keys", "add", "Ada").strip()
    name = f"host-{settings.VISITOR_COOKIE_NAME}"
    kept = str(list(HostKey.objects.values())) + browser_with(key).cookies[name].value
    assert key.replace("-", "") not in kept.replace("-", "")

    digest, browser = HostKey.objects.get().digest, Client()
    for cookie in (digest, signing.Signer(salt="visitor").sign(digest), ""):
        browser.cookies[name] = cookie
        assert not opens_a_room(browser)


def test_a_cookie_from_an_earlier_release_still_hosts(client, db, settings):
    proof = salted_hmac("host key", settings.HOST_KEY, algorithm="sha256").hexdigest()
    client.cookies[f"host-{settings.VISITOR_COOKIE_NAME}"] = proof
    assert opens_a_room(client)


def test_a_key_revoked_during_a_request_does_not_become_the_sites(command, rf, settings):
    name, request = f"host-{settings.VISITOR_COOKIE_NAME}", rf.get("/")
    request.COOKIES[name] = browser_with(command("host-keys", "add", "Ada")).cookies[name].value
    assert hosting.may_host(request)
    command("host-keys", "revoke", "Ada")
    assert (
        hosting.remember_key(request, HttpResponse()).cookies[name].value == request.COOKIES[name]
    )


def test_guessing_is_slowed_for_that_address_alone(client, command, monkeypatch):
    monkeypatch.setattr(hosting, "_attempts", SharedRateLimit("test", per_second=1e-6, burst=2))
    key = command("host-keys", "add", "Ada")
    for wrong in ("", "\0é"):
        assert "not the host key" in client.post("/host-key/", {"key": wrong}).text
    assert "Too many keys" in client.post("/host-key/", {"key": key}).text
    assert client.post("/host-key/", {"key": key}, REMOTE_ADDR="192.0.2.7").status_code == 302


@pytest.mark.parametrize(
    ("verb", "name", "reason"),
    [
        ("add", " Ada ", "has a key already"),
        ("add", " ", "1 to 80 characters"),
        ("add", "a" * 81, "1 to 80 characters"),
        ("add", "a\x1b[2J", "control characters"),
        ("revoke", "a\udcff", "must be text"),
        ("revoke", "Ben", "Ben has no key"),
    ],
    ids=range(6),
)
def test_bad_names(command, verb, name, reason):
    command("host-keys", "add", "Ada")
    with pytest.raises(InputError, match=reason):
        command("host-keys", verb, name)
    assert HostKey.objects.get().name == "Ada"
