"""A game's descriptor is all that the site needs to offer it."""

import dataclasses
import re

import pytest
from django.template.loader import get_template
from django.utils import translation

from games.core.registry import GAMES
from playground.live import descriptor as registry
from playground.live.classroom_game import classroom_games
from playground.live.descriptor import all_descriptors, get_descriptor, register
from tests.support.server import ROOT


def test_each_game_has_one_descriptor_which_classes_use_too():
    assert sorted(each.name for each in all_descriptors()) == sorted(GAMES)
    assert classroom_games() == all_descriptors()


@pytest.mark.parametrize("name", GAMES)
def test_a_descriptor_names_files_that_exist(name):
    descriptor = get_descriptor(name)
    assert get_template(descriptor.page_template) and get_template(descriptor.card_template)
    assert (ROOT / "static" / descriptor.script).is_file()
    rules = get_template(descriptor.rules_template).render({"descriptor": descriptor})
    assert "<li" in rules
    assert all((ROOT / path).is_file() for path in re.findall(r'src="/([^"]+)"', rules))


def test_a_board_game_is_offered_once_it_is_registered(db, client, monkeypatch):
    others = {each.name: each for each in all_descriptors() if each.name != "hex"}
    entry = dataclasses.replace(get_descriptor("hex"), summary="Made at start-up.")
    client.get("/play/")  # Some routes are made from the games, once.
    monkeypatch.setattr(registry, "_descriptors", others)
    assert client.get("/boards/hex/new").status_code == 404
    assert b"/boards/hex/new" not in client.get("/play/").content

    register(entry)
    assert b"Made at start-up." in client.get("/play/").content
    page = client.post("/boards/hex/new", {"mode": "agent", "size": 5}, follow=True)
    assert page.context["config"]["settings"] == {"size": 5}
    assert entry in classroom_games()


def test_a_board_game_needs_neither_sizes_nor_a_description(db, client, monkeypatch):
    entry = dataclasses.replace(get_descriptor("animal-shogi"), description="")
    monkeypatch.setitem(registry._descriptors, entry.name, entry)
    page = client.post("/boards/animal-shogi/new", {"mode": "agent"}, follow=True)
    assert (page.status_code, page.context["game"].description) == (200, "")
    assert client.get("/play/").status_code == 200
    assert get_descriptor("hex").describe({"size": 5}) == "5×5 board"


def test_a_board_games_facts_are_read_in_the_visitors_language():
    checkers = get_descriptor("checkers")
    with translation.override("de"):
        assert (checkers.title(), str(checkers.sides[0])) == ("Dame", "Rot")


@pytest.mark.parametrize("path", ["2048/new", "2048/watch", "pacman/new", "boards/go/new"])
def test_a_form_gives_a_new_visitor_their_cookie_before_they_post(db, client, settings, path):
    assert settings.VISITOR_COOKIE_NAME in client.get(f"/{path}").cookies
