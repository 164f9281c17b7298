import json

import pytest
from msgspec.structs import replace

from games.core import CHANCE, Entry, InputError, Outcome, Seed
from games.core.record import MAX_RECORD_BYTES, Forfeit, read_record, verify, write_record
from games.core.replay import ReplayError
from tests.support.records import random_record


@pytest.fixture(scope="module")
def record():
    return random_record(settings={"length": 3})


def test_an_honest_record_verifies(record):
    found = verify(read_record(write_record(record)))
    assert (found.steps, found.outcome) == (len(record.log), record.outcome)
    assert max(found.outcome.scores) >= 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_record_that_an_editor_saved_again(record, encoding):
    tidied = json.dumps(json.loads(write_record(record)), indent=2, ensure_ascii=False)
    assert read_record(f"\n{tidied}\n\n".replace("\n", "\r\n").encode(encoding)) == record


def test_changed_dice_are_caught(record):
    index = next(n for n, entry in enumerate(record.log) if entry.action.startswith("dice"))
    better = "dice 5-5" if record.log[index].action == "dice 6-6" else "dice 6-6"
    log = [*record.log[:index], Entry(CHANCE, better), *record.log[index + 1 :]]
    with pytest.raises(ReplayError, match=rf"step {index + 1} .*the seed gives"):
        verify(replace(record, log=log))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda record: {"seed": Seed.from_text("43").hex}, "does not match the hash"),
        (lambda record: {"outcome": Outcome((99, 0), 0)}, "does not lead to the result"),
        (lambda record: {"log": record.log[:-1]}, "does not lead to the result"),
        (lambda record: {"log": record.log[:-1], "outcome": None}, "stops before the game is over"),
        (lambda record: {"log": [*record.log, Entry(0, "roll")]}, "already over"),
        (lambda record: {"log": record.log[1:]}, "step 1 .*chance's turn"),
        (
            lambda record: {"log": [record.log[0], record.log[1]._replace(action="move 24/1")]},
            "step 2",
        ),
        (lambda record: {"forfeit": Forfeit(0, "time")}, "cannot have happened"),
    ],
)
def test_contradictions_are_named(record, change, reason):
    with pytest.raises(ReplayError, match=reason):
        verify(replace(record, **change(record)))


def test_a_forfeit_ends_a_game_where_it_stood(record):
    lost = Outcome((0, 0), winner=1)
    ended = replace(record, log=record.log[:2], forfeit=Forfeit(0, "time"), outcome=lost)
    assert verify(ended).outcome == lost


def test_a_sealed_record_cannot_be_checked(record):
    with pytest.raises(InputError, match="still sealed") as raised:
        verify(replace(record, seed=None))
    assert not isinstance(raised.value, ReplayError)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "not a Playground game record"),
        (b"\x89PNG\r\n", "not a Playground game record"),
        (b'{"format": "other", "version": 1}', '"format" is not'),
        (b'{"format": "playground-game", "version": 3}', "version 3"),
        (b'{"format": "playground-game", "version": 1}', "the field game is missing"),
        (b'{"deep": ' + b"[" * 100_000, "not a Playground game record"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_files_that_are_no_record(data, reason):
    with pytest.raises(InputError, match=reason):
        read_record(data)


def test_a_huge_file():
    with pytest.raises(InputError, match="at most 64 MiB"):
        read_record(bytes(MAX_RECORD_BYTES + 1))
