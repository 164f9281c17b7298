"""The browser's hashes and rolls agree with Python's."""

import hashlib
import hmac
import json
import random
import subprocess

import pytest

from games.backgammon import BACKGAMMON
from games.core import CHANCE
from tests.support.records import random_record
from tests.support.server import ROOT

pytestmark = pytest.mark.npm

RED_ON_ROLL = "XGID=-AB--A-------------b--a-a-:1:1:-1:00:2:1:0:5:10"
_PROGRAM = """
import { readFileSync } from "node:fs";
const module = await import(process.argv[1]);
const calls = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(calls.map(([name, ...given]) => module[name](...given))));
"""


def called(script, calls):
    command = ["node", "--input-type=module", "-e", _PROGRAM, (ROOT / "static" / script).as_uri()]
    done = subprocess.run(command, input=json.dumps(calls).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def rolls_call(record):
    start = BACKGAMMON.view(BACKGAMMON.start(record.settings))
    return ["rollsOf", record.seed, [action for _actor, action in record.log], start]


def test_the_hashes_agree_at_every_length_of_three_blocks():
    messages = [random.Random(length).randbytes(length) for length in range(193)]
    calls = [["sha256", list(each)] for each in messages]
    calls += [["hmacSha256", list(each[:64]), list(each)] for each in messages]
    expected = [hashlib.sha256(each).digest() for each in messages]
    expected += [hmac.digest(each[:64], each, "sha256") for each in messages]
    assert list(map(bytes, called("common/sha256.js", calls))) == expected


def test_the_rolls_agree_and_a_changed_one_does_not():
    settings = [{"games": 12, "beavers": True}, {"games": 2, "cube": False}]
    settings.append({"length": 5, "position": RED_ON_ROLL})
    records = [random_record(settings=each, seed_text="dice") for each in settings]
    assert {"beaver", "take", "pass"} <= {action for _actor, action in records[0].log}
    changed = rolls_call(records[1])
    last = max(at for at, action in enumerate(changed[2]) if action.startswith("dice"))
    changed[2][last] = "dice 6-6" if changed[2][last] != "dice 6-6" else "dice 1-1"

    *honest, tampered = called("play/backgammon/rolls.js", [*map(rolls_call, records), changed])
    for record, rolls in zip(records, honest, strict=True):
        drawn = [action.split()[1] for actor, action in record.log if actor == CHANCE]
        assert [roll["due"] for roll in rolls] == [roll["played"] for roll in rolls] == drawn
    assert [roll for roll in tampered if roll["due"] != roll["played"]] == tampered[-1:]
