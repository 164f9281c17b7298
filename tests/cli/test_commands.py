"""What all commands share, and `verify`, `arena` and `train`."""

import json
import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from agents.core.weights import load_weights
from games.core.record import write_record
from tests.support.in_process import playground, refusal
from tests.support.records import random_record
from tests.support.server import ROOT


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("dance", "dance"),
        ("--port 70000", "65535"),
        ("verify absent.json", "cannot read absent.json"),
        ("verify README.md", "not a Playground game record"),
        ("arena chess random random", "unknown game 'chess'"),
        ("arena backgammon random random --settings [", "--settings"),
        ("train td-gammon --preset lab --set Hidden-Units=0", "hidden_units must be a whole"),
        ("arena backgammon random random --games 0", "--games"),
        ("train chess", "unknown learner 'chess'"),
        ("train backgammon --minutes nan", "--minutes"),
        ("train backgammon --preset huge", "huge"),
        ("train backgammon --out absent/weights.npz", "--out"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in refusal(*arguments.split())


def test_the_command_loads_neither_django_nor_numba_until_needed():
    check = "import sys, playground.cli; print({'django', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT).strip() == b"set()"


def test_verify_tells_honest_from_altered(tmp_path):
    record = random_record()
    (tmp_path / "game.json").write_bytes(write_record(record))
    honest = playground("verify", tmp_path / "game.json")
    assert honest.returncode == 0
    assert honest.stdout.startswith(f"Verified: {len(record.log)} legal steps")
    assert record.seed_hash in honest.stdout

    altered = playground(
        "verify", "-", "--json", stdin=write_record(replace(record, seed="0" * 64))
    )
    assert altered.returncode == 1
    assert json.loads(altered.stdout)["verified"] is False


def test_arena_counts_for_the_first_agent():
    arguments = ["backgammon", "random", "advanced", "--settings", '{"cube": false}']
    result = json.loads(playground("arena", *arguments, "--games", 10, "--json").stdout)
    assert (result["wins"], result["draws"], result["losses"]) == (0, 0, 10)
    assert result["points_per_game"]["mean"] <= -1


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot interrupt one process alone")
def test_interrupted_training_resumes(tmp_path):
    out = tmp_path / "weights.npz"
    arguments = ["train", "backgammon", "--preset", "lab", "--minutes", "0.05", "--out", str(out)]
    # The first report interrupts the process, as Ctrl+C would.
    interrupting = (
        "import os, signal; from playground.cli import main, train; describe = train._describe; "
        "train._describe = lambda report: os.kill(os.getpid(), signal.SIGINT) or describe(report); "
        "main()"
    )
    stopped = subprocess.run(
        [sys.executable, "-c", interrupting, *arguments], cwd=ROOT, timeout=300
    )
    assert stopped.returncode == 130
    assert [path.name for path in tmp_path.iterdir()] == ["weights.npz.checkpoint"]
    assert "delete" in refusal(*arguments, "--seed", 9)

    finished = playground(*arguments)
    assert (finished.returncode, finished.stdout.strip()) == (0, str(out))
    assert finished.stderr.startswith("Resuming from")
    assert list(tmp_path.iterdir()) == [out]
    assert load_weights(out).kind.startswith("backgammon")
