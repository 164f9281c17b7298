"""Files as a release wrote them. They are never rewritten: a new version adds its own."""

from pathlib import Path

import pytest

from games.core.record import read_record, verify


@pytest.mark.parametrize("name", ["backgammon-record-1.json", "2048-record-1.json"])
def test_an_exported_game_still_verifies(name):
    record = read_record(Path(__file__).with_name(name).read_bytes())
    assert verify(record).outcome == record.outcome
