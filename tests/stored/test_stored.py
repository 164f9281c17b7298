"""Files as a release wrote them. They are never rewritten: a new version adds its own."""

from pathlib import Path

import pytest

from games.core.record import read_record, verify


@pytest.mark.parametrize("game", ["backgammon", "2048", "pacman-arcade", "pacman-competition"])
def test_an_exported_game_still_verifies(game):
    record = read_record(Path(__file__).with_name(f"{game}-record-1.json").read_bytes())
    assert verify(record).outcome == record.outcome
