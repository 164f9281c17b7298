"""Which rooms a page follows."""

import re

from tests.support.classroom import Host, Student
from tests.support.roles import id_in
from tests.support.routes import every_path

PAGE = {"Accept": "text/html"}


def followed(visitor, path):
    """None if the page has no script for it."""
    found = re.search(r'data-rooms="([^"]*)"', visitor.get(path, headers=PAGE).text)
    return found and found[1].split()


def test_every_page_of_a_seated_student_follows_the_room(host, join):
    ada, room, pages = join("Ada"), id_in(host.path), 0
    for _name, path in [*every_path(room_id=room), ("", "/no-such-page")]:
        page = ada.visitor.get(path, headers=PAGE)
        if b"<html lang" in page.body[:100]:  # Not nginx's own page for /metrics.
            pages += 1
            assert f'data-rooms="{room}"' in page.text or 'id="lobby"' in page.text, path
    assert pages > 40
    expired = ada.visitor.get("/2048/new", data=b"", headers=PAGE)
    assert (expired.status, f'data-rooms="{room}"' in expired.text) == (403, True)


def test_a_visitor_without_a_seat_and_a_host_follow_nothing(visit, host):
    Student(host.visitor, host, "Teacher")
    for path in ("/", "/coach/", host.path + "host/", host.path + "results"):
        assert followed(host.visitor, path) is None
    stranger = visit()
    stranger.new_game("2048")
    assert followed(stranger, "/") is None


def test_of_two_rooms_only_those_in_a_lesson_are_followed(server, visit, host, join):
    ada, other = join("Ada"), Host(visit())
    Student(ada.visitor, other, "Ada")
    old, new = id_in(host.path), id_in(other.path)
    other.command("ping")
    assert followed(ada.visitor, "/") == [new, old]
    assert followed(ada.visitor, host.path) == [new]
    server.run_sql("UPDATE classroom_room SET host_active = '2020-01-01' WHERE id = ?", old)
    assert followed(ada.visitor, "/") == [new]
    assert ada.visitor.get("/class/lessons").json() == {"rooms": [new]}
    assert followed(ada.visitor, f"/bots/room/{old}/2048/") == [old, new]
