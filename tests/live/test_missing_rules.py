"""Stored games whose file is missing or has changed."""

import itertools
from datetime import timedelta

import pytest
from django.utils import timezone

from games.core import registry
from games.core.loading import load_file
from playground.common.errors import Refusal
from playground.live import descriptor
from playground.live.creation import create_game
from playground.live.models import Game
from playground.live.retention import delete_idle_games
from playground.live.state import Player
from playground.live.store import read_game
from playground.live.turns import store
from playground.play.boards.files.descriptor import describe_file
from tests.support.teachers_games import THREE_IN_FIVE, write_game

A_WIN = ["(0, 0)", "(3, 0)", "(0, 1)", "(3, 1)", "(0, 2)"]


@pytest.fixture
def serve(tmp_path, monkeypatch):
    numbers = itertools.count()

    def serve(source):
        (folder := tmp_path / str(next(numbers))).mkdir()
        game = load_file(write_game(folder, "three", source))
        info = registry.GameInfo(game.title, {1: str(game.path)}, file=game)
        monkeypatch.setitem(registry.GAMES, "three", info)
        monkeypatch.setitem(descriptor._descriptors, "three", describe_file(game))

    return serve


def stored_after(moves):
    game_id = create_game("three", {}, "ada", [Player("ada"), Player("ada")]).id
    for action in moves:
        old = store.restore(*read_game(game_id))
        new, steps = old.after(action)
        store.write(old, new, [step.entry for step in steps])
    return game_id


def opens(game_id):
    try:
        store.restore(*read_game(game_id))
    except Refusal as refusal:
        assert refusal.code == "unavailable"
        return False
    return True


def test_a_game_opens_only_while_its_positions_come_out_as_they_did(db, serve):
    serve(THREE_IN_FIVE)
    games = stored_after(A_WIN[:2]), stored_after(A_WIN)
    assert list(map(opens, games)) == [True, True]

    serve(THREE_IN_FIVE.replace('"cells": state[0]', '"cells": state[0][::-1]'))
    assert list(map(opens, games)) == [False, False]

    # Without diagonals, the finished game is the same, and the other might go on differently.
    serve(THREE_IN_FIVE.replace(", (1, 1), (1, -1)]", "]"))
    assert list(map(opens, games)) == [False, True]


def test_a_game_that_waits_for_its_file_is_not_deleted_as_idle(db):
    _idle, missing, changed = (
        create_game("hexapawn", {}, "ada", [Player("ada"), Player()]).id for _ in range(3)
    )
    Game.objects.filter(id=missing).update(kind="gone", fingerprint="1")
    Game.objects.filter(id=changed).update(fingerprint="2")
    assert delete_idle_games(timezone.now() + timedelta(days=500)) == 1
    assert set(Game.objects.values_list("id", flat=True)) == {missing, changed}
