"""Each visitor gets their own language, on pages and on sockets."""

import gzip
import re

import pytest
from django.template.loader import render_to_string

from playground.common.languages import catalogs
from playground.common.languages.choosing import SEPARATE_FOLDERS
from playground.common.modules import with_imports
from tests.support.bots import SocketBot, await_bots
from tests.support.classroom import Host, Student
from tests.support.server import ROOT


@pytest.fixture
def german(visit):
    """Makes visitors who have used the switch."""

    def make():
        visitor = visit()
        visitor.get("/language/de/?next=/healthz")
        return visitor

    return make


@pytest.mark.parametrize(
    ("accepted", "language"),
    [("de-AT,de;q=0.9,en;q=0.5", "de"), ("fr,de;q=0.5", "de"), ("fr", "en"), ("", "en")],
)
def test_the_browser_chooses_until_the_switch_is_used(client, accepted, language):
    def shown():
        return client.get("/no-such-page", headers={"Accept-Language": accepted}).text

    assert f'<html lang="{language}">' in shown()
    other = "en" if language == "de" else "de"
    assert f'href="/language/{other}/?next=/no-such-page"' in shown()
    answer = client.get(f"/language/{other}/?next=/lab/%3Fa%3D1")
    assert (answer.url, answer.cookies["django_language"]["secure"]) == ("/lab/?a=1", "")
    assert f'<html lang="{other}">' in shown()


@pytest.mark.parametrize(
    "back", ["", "//elsewhere.test/", "javascript:alert(1)", "/a\nb", "/" * 3000]
)
def test_the_switch_leads_only_to_this_site(client, back):
    assert client.get("/language/de/", {"next": back}).url == "/"


def test_there_is_no_switch_to_a_language_that_we_lack(client):
    answer = client.get("/language/fr/")
    assert (answer.status_code, "django_language" in answer.cookies) == (404, False)


def test_the_page_for_a_server_error_offers_the_switch_without_a_request():
    assert 'href="/language/de/?next="' in render_to_string("500.html")


@pytest.mark.parametrize("part", SEPARATE_FOLDERS)
def test_some_folders_of_scripts_have_a_catalogue_of_their_own(client, part):
    [path] = catalogs.catalog_paths(f"{part}js")
    text = next(each.id for each in catalogs.read(path) if re.fullmatch(r"[\w ]+", str(each.id)))
    key = f'"{text}":'.encode()
    assert key in client.get(f"/jsi18n.js?language=de&part={part}").content
    assert key not in client.get("/jsi18n.js?language=de").content


def with_parents(template):
    text = (ROOT / "templates" / template).read_text("utf-8")
    return text + "".join(map(with_parents, re.findall(r'{% extends "([^"]+)"', text)))


def test_a_page_loads_the_catalogue_of_each_of_its_scripts():
    own_scripts = catalogs.own_scripts(ROOT / "static")
    for path in (ROOT / "templates").rglob("*.html"):
        page = with_parents(path)
        scripts = with_imports(*re.findall(r"type=\"module\" src=\"{% static '([^']+)'", page))
        for part, own in own_scripts.items():
            assert own.isdisjoint(scripts) or f'part="{part}"' in page, (path, part)


def test_the_scripts_catalogue_is_small_cached_and_named_by_its_address(client):
    answer = client.get("/jsi18n.js?language=de", headers={"Accept-Encoding": "gzip"})
    assert b'"Rematch": "Revanche"' in gzip.decompress(answer.content)
    assert len(answer.content) < 25_000
    assert "max-age=3600" in answer["Cache-Control"]
    again = client.get("/jsi18n.js?language=de", headers={"If-None-Match": answer["ETag"]})
    assert again.status_code == 304
    in_german = {"Accept-Language": "de"}
    assert b"Revanche" not in client.get("/jsi18n.js?language=en", headers=in_german).content
    unnamed = client.get("/jsi18n.js", headers=in_german)
    assert b"Revanche" in unnamed.content
    assert "max-age=0" in unnamed["Cache-Control"]


def error_of(tab, **message):
    tab.send(**message)
    return tab.receive("error")["message"]


def test_viewers_of_one_game_read_it_in_their_own_languages(visit, german):
    player = german()
    path = player.new_game(mode="agent", level="beginner", seed=2)
    own, english = player.open(path), visit().open(path)
    by_header = visit().connect(path, additional_headers={"Accept-Language": "de-DE"})
    by_header.receive("frame")
    names = [[each["name"] for each in tab.frame["players"]] for tab in (own, english, by_header)]
    assert names == [["Spieler 1", "Anfänger"], ["Player 1", "Beginner"], ["Spieler 1", "Anfänger"]]
    seq = own.until(lambda frame: frame["actor"] == 0)["seq"]
    act = {"type": "act", "seq": seq, "action": "fly"}
    assert error_of(own, **act) == "'fly' ist keine Backgammon-Aktion"
    assert error_of(english, **act) == "You are watching this game, not playing it."


def test_an_english_teacher_and_a_german_student_share_a_room(visit, german):
    host = Host(visit())
    student, other = Student(german(), host), Student(visit(), host, "Ada")
    assert student.me["name"].split()[0].endswith("er")
    assert student.me["name"].split()[0] not in ("Amber", "Clever", "Eager")
    host.start("poll", "2048")
    on_wall, in_german, in_english = (
        each.activity(lambda activity: activity.get("question")) for each in (host, student, other)
    )
    assert on_wall["title"] == in_english["title"] == "Your move: 2048"
    assert in_german["title"] == "Dein Zug: 2048"
    assert on_wall["question"]["text"] == "Which way do you slide?"
    assert in_german["question"]["text"] == "Wohin schiebst du?"
    host.command("reveal")
    revealed = student.activity(lambda activity: "ranking" in activity["question"])
    labels = {each["label"] for each in revealed["question"]["ranking"]}
    assert labels <= {"Oben", "Rechts", "Unten", "Links"}
    assert revealed["standings"]["columns"][0]["label"] == "Gute Antworten"
    late = {"type": "command", "key": "k", "name": "vote", "value": {"question": 0, "action": "N"}}
    assert error_of(student.tab, **late) == "Die Abstimmung zu dieser Stellung ist schon beendet."
    assert error_of(other.tab, **late) == "The answers to that position are in already."


@pytest.mark.parametrize("typed", ["Tom and Jerry", "Good answers"])
def test_a_typed_title_or_name_reaches_german_readers_as_it_is(visit, german, typed):
    host = Host(visit())
    student, bot = Student(german(), host, typed), SocketBot(german(), host.path, "Ada")
    await_bots(host, 1)
    host.start("same", "2048", title=typed, players="either", ranked="on")
    assert student.activity()["title"] == student.me["name"] == typed
    bot.next()
    assert bot.start["label"] == typed
    refused = student.visitor.post("/2048/new", {})
    assert refused.json()["error"].endswith(f"gibt es wieder, wenn „{typed}“ zu Ende ist.")


def test_a_bot_is_told_its_label_faults_and_result_in_its_own_language(visit, german):
    host = Host(visit())
    bot = SocketBot(german(), host.path, "Ada")
    await_bots(host, 1)
    host.start("same", "2048", players="bots")
    result = bot.play(lambda line: "left")
    assert bot.start["label"] == "Gleiche Kacheln: 2048"
    assert bot.faults[0]["message"] == "ein Zug ist N, E, S oder W, nicht 'left'"
    assert result["note"] == "Zu viele ungültige Züge hintereinander."


def test_a_stored_question_keeps_its_numbers_in_german(visit, german):
    host = Host(visit())
    student = Student(german(), host)
    host.start("poll", "backgammon")
    on_wall, in_german = (
        each.activity(lambda activity: activity.get("question"))["question"]["text"]
        for each in (host, student)
    )
    roll = re.fullmatch(r"How do you play (\d-\d)\?", on_wall)[1]
    assert in_german == f"Wie ziehst du {roll}?"
