import re

import pytest

from games.core import InputError
from playground.lab.views.access import ROOM_COOKIE
from tests.support.server import ROOT


@pytest.fixture
def publish(command, tmp_path):
    def run(page, language, text):
        file = tmp_path / "text.md"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        command("legal", "set", page, language, file)

    return run


def test_each_language_has_its_text_or_falls_back(client, command, publish):
    def notice(language):
        return client.get("/legal/", headers={"Accept-Language": language}).text

    assert "no legal notice" in notice("en")
    publish("notice", "de", "\ufeff# Impressum\n\nSchule\nStraße 1\n")
    assert 'lang="de"><h2>Impressum</h2>\n<p>Schule<br>\nStraße 1</p>' in notice("en")
    publish("notice", "en", "A draft")
    publish("notice", "en", "The school\n")
    assert "The school" in notice("en")
    assert "Straße" in notice("de")
    assert "The school" not in client.get("/privacy/").text
    assert command("legal", "show", "notice", "en") == "The school\n"
    command("legal", "remove", "notice", "en")
    assert "Straße" in notice("en")


def test_the_text_runs_nothing_and_loads_nothing(client, publish):
    publish(
        "privacy",
        "en",
        "<script>alert(1)</script> [a](javascript:alert(1)) ![b](https://else.test/b.png)\n"
        "{{ 6|add:1 }} <mailto:office@school.example>\n\n| c |\n|--:|\n| d |",
    )
    html = re.search(r'lang="en">(<p>.*?)</section>', client.get("/privacy/").text, re.DOTALL)[1]
    assert "&lt;script&gt;" in html
    assert "{{ 6|add:1 }}" in html
    assert "<img" not in html
    assert re.findall(r'(\w+)="([^"]*)"', html) == [
        ("href", "https://else.test/b.png"),
        ("href", "mailto:office@school.example"),
    ]


@pytest.mark.parametrize(
    ("page", "language", "text", "reason"),
    [
        ("terms", "en", "a", "notice or privacy"),
        ("notice", "fr", "a", "en or de"),
        ("notice", "en", " \n", "is empty"),
        ("notice", "en", b"\x89PNG\r\n\x1a\n", "UTF-8"),
        ("notice", "en", "a\0", "UTF-8"),
        ("notice", "en", "a" * 100_001, "larger than 100 kB"),
    ],
    ids=range(6),
)
def test_bad_input_leaves_the_text(command, publish, page, language, text, reason):
    publish("notice", "en", "The school")
    with pytest.raises(InputError, match=reason):
        publish(page, language, text)
    assert command("legal", "show", "notice", "en") == "The school"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_text_that_windows_saved(command, publish, encoding):
    publish("notice", "de", "Schulstraße 1".encode(encoding))
    assert command("legal", "show", "notice", "de") == "Schulstraße 1"


def test_the_privacy_page_follows_the_retention_setting(client, db, settings):
    assert "stays until one of its hosts deletes it" in client.get("/privacy/").text
    settings.KEEP_DAYS = 45
    assert "deleted 45 days after its last use" in client.get("/privacy/").text


def test_the_privacy_page_lists_every_cookie_with_its_life(client, db, settings):
    client.get("/host-key/")
    client.post("/host-key/", {"key": settings.HOST_KEY})
    client.get("/")
    client.get("/language/en/")
    page = client.get("/privacy/").text
    listed = dict(re.findall(r"<code>([^<]+)</code></td><td>[^<]+</td><td>([^<]+)", page))
    lesson = f"lesson-{settings.VISITOR_COOKIE_NAME}"
    assert set(listed) == {*client.cookies, ROOM_COOKIE, lesson, "messages"}
    for name, cookie in client.cookies.items():
        days = int(cookie["max-age"]) // 86400
        assert listed[name].startswith("A year" if days in (364, 365) else f"{days} days")

    sources = (ROOT / "playground").rglob("*.py")
    setters = sum(file.read_text("utf-8").count(".set_cookie(") for file in sources)
    assert setters == len(set(listed) - {"csrftoken", "messages"}), "list the new cookie"
