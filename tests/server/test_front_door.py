"""The home page, and the header's links to the site's sections."""

import re

import pytest

from playground.manual.pages import files
from playground.server.templatetags.sections import _PLACES
from tests.support.classroom import Host, Student


def sections(page):
    """By title: the address, and whether it is marked as current."""
    tabs = re.search(r'class="site-tabs">(.*?)</div>', page.text, re.DOTALL)
    links = re.findall(r'href="([^"]+)"( aria-current="true")?>([^<]+)', tabs[1] if tabs else "")
    return {title: (url, bool(current)) for url, current, title in links}


@pytest.mark.parametrize(
    ("path", "current", "help_url"),
    [
        ("/", [], "/help/"),
        ("/no-such-page", [], "/help/"),
        ("/play/", ["Play"], "/help/"),
        ("/boards/hex/new", ["Play"], "/help/board-games/"),
        ("/learn/", ["Learn"], "/help/lessons/"),
        ("/lab/", ["Lab"], "/help/lab/"),
        ("/bots/", ["Bots"], "/help/bots/"),
        ("/help/lab/", ["Help"], "/help/"),
        ("/class/", [], "/help/classroom/"),
    ],
)
def test_the_header_marks_the_section_and_helps_with_the_page(db, client, path, current, help_url):
    links = sections(client.get(path))
    assert [title for title, (_, is_current) in links.items() if is_current] == current
    assert links["Help"][0] == help_url


def test_help_names_only_pages_that_exist():
    assert {page for _, page in _PLACES.values() if page} <= set(files())


def test_the_home_page_offers_the_newest_unfinished_game(visit):
    player = visit()
    older, newer = (player.new_game("2048") for _ in range(2))
    assert sections(player.get(newer))["Help"] == ("/help/2048/", False)
    page = player.get("/").text
    assert (newer in page, older in page) == (True, False)
    ended = player.new_game("backgammon", mode="friend", name="Ada")
    tab = player.open(ended)
    tab.command("leave")
    tab.until(lambda frame: frame["status"] == "finished")
    page = player.get("/").text
    assert (newer in page, ended in page) == (True, False)


def test_a_teacher_comes_back_to_the_last_room(visit):
    teacher = visit()
    assert "Host a class" in teacher.get("/").text
    first, second = Host(teacher), Host(teacher)
    page = teacher.get("/").text
    assert (f"{second.path}host/" in page, f"{first.path}host/" in page) == (True, False)
    assert "Your rooms" in page


def test_a_student_has_no_sections_in_class_nor_while_they_are_closed(visit):
    host = Host(visit())
    ada = Student(visit(), host, "Ada")
    everywhere = sections(ada.visitor.get("/"))
    assert {ada.visitor.get(url).status for url, _ in everywhere.values()} == {200}
    assert not sections(ada.visitor.get(host.path))
    host.start("same", "2048")
    for path in (ada.game_path(), "/", "/help/", "/lab/"):
        assert not sections(ada.visitor.get(path, headers={"Accept": "text/html"})), path
    assert sections(host.visitor.get(f"{host.path}results"))
    host.end()
    assert sections(ada.visitor.get("/")) == everywhere
