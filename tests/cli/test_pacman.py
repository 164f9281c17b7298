import json

import pytest

from tests.support.in_process import playground, refusal
from tests.support.pacman import SMALL


def match(*arguments):
    done = playground("pacman", "match", "--json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_match_prints_one_score_a_game_and_repeats():
    arguments = "--games", 3, "--simulations", 20, "--ticks", 400, "--set", "reuse=off"
    first = match("--agent", "mcts", "--ghosts", "legacy2", *arguments)
    assert first == match(*arguments)
    assert (len(first["scores"]), first["ticks"]) == (3, [400] * 3)
    assert first["mean"] == pytest.approx(sum(first["scores"]) / 3)


def test_mazes_come_from_a_folder_as_windows_saves_them(tmp_path):
    (tmp_path / "A.TXT").write_bytes(SMALL.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "readme.txt").write_text("These are my mazes.")
    assert match("--agent", "nearest-pill", "--mazes", tmp_path, "--ticks", 200)["levels"][0] > 1
    (tmp_path / "b.txt").write_text(SMALL.replace("P.", "P?"))
    assert "b.txt, line 2, column 6" in refusal("pacman", "match", "--mazes", tmp_path)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--ghosts", "casper"], "legacy2"),
        (["--agent", "me"], "starter"),
        (["--ms", "nan"], "--ms"),
        (["--mazes", "nowhere"], "cannot read nowhere"),
        (["--set", "decay=2"], "decay is a number from 0 to 1, not '2'"),
    ],
)
def test_bad_options_are_named(arguments, cause):
    assert cause in refusal("pacman", "match", *arguments)
