"""Rows of games whose file is missing, in the server's upkeep."""

from datetime import timedelta

from django.utils import timezone

from playground.live.creation import create_game
from playground.live.models import Game
from playground.live.retention import delete_idle_games
from playground.live.state import Player


def test_a_game_that_waits_for_its_file_is_not_deleted_as_idle(db):
    _idle, missing, changed = (
        create_game("hexapawn", {}, "ada", [Player("ada"), Player()]).id for _ in range(3)
    )
    Game.objects.filter(id=missing).update(kind="gone", fingerprint="1")
    Game.objects.filter(id=changed).update(fingerprint="2")
    assert delete_idle_games(timezone.now() + timedelta(days=500)) == 1
    assert set(Game.objects.values_list("id", flat=True)) == {missing, changed}
