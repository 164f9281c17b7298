"""What programs send us: batch lines and bots' answers."""

import contextlib
import io
import json

import pytest
import typer
from hypothesis import given
from hypothesis import strategies as st

from games.backgammon import BACKGAMMON
from games.core import Seed, resolve_chance
from games.pacman.game import PACMAN
from games.twenty48 import TWENTY48, parse_board, position
from playground.bots.protocols import backgammon, pacman, twenty48
from playground.cli import app
from playground.contest.referee import Heat
from tests.support.fuzzing import fuzz, is_storable, read_or_refuse, spoilt, spoilt_json

SEED = Seed.from_text("fuzz")
BATCHES = {
    "backgammon hint --ply 1": [
        {"position_id": "4HPwATDgc/ABMA", "dice": [3, 1], "cube_owner": "on_roll"},
        {"id": "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:3:0:10", "dice": 52},
    ],
    "2048 hint --agent greedy": [
        {"board": [[2, 2], [0, 4]], "spawn": [[2, 9], [4, 1]]},
        {"board": "2 2 / 0 4", "spawn": "2:9 4:1"},
    ],
}


@pytest.fixture(scope="module")
def command():
    return typer.main.get_command(app)


@pytest.mark.parametrize("words", BATCHES)
@fuzz(15)
@given(data=st.data())
def test_every_line_of_a_batch_gets_one_answer(command, tmp_path_factory, words, data):
    samples = BATCHES[words]
    line = spoilt(list(map(json.dumps, samples)), ['{"a":']) | spoilt_json(samples).map(json.dumps)
    text = "\n".join(data.draw(st.lists(line, min_size=4, max_size=4)))
    path = tmp_path_factory.getbasetemp() / "batch.jsonl"
    path.write_bytes(text.encode(data.draw(st.sampled_from(["utf-8-sig", "utf-16"])), "replace"))
    with contextlib.redirect_stdout(io.StringIO()) as output:
        status = command.main([*words.split(), "--batch", str(path)], standalone_mode=False)
    answers = list(map(json.loads, output.getvalue().split("\n")[:-1]))
    asked = [each for each in text.replace("\r", "\n").split("\n") if each.strip()]
    assert len(answers) == len(asked)
    errors = [answer["error"] for answer in answers if "error" in answer]
    assert all(error.startswith("line ") and len(error) < 500 for error in errors)
    assert status == (2 if errors else None)


@fuzz(40)
@given(spoilt(["N", "e", "S", "w"]))
def test_a_contest_answer_moves_or_only_uses_its_round(answer):
    start = position(parse_board("0 0 0 / 0 2 0 / 0 0 0"))
    heat = Heat(start, lambda state: resolve_chance(TWENTY48, state, SEED)[0], seed=0, limit=0)
    heat.play_round(lambda line: answer)
    assert heat.round == 1
    assert heat.valid == (heat.state != start) == (answer in list("NESWnesw"))


@fuzz(60)
@given(st.sampled_from([backgammon, pacman, twenty48]), st.data())
def test_a_class_bots_answer_is_refused_or_can_be_stored(dialect, data):
    if dialect is pacman:
        game, state, samples = PACMAN, PACMAN.start({}), PACMAN.inputs
    else:
        game = BACKGAMMON if dialect is backgammon else TWENTY48
        state, _ = resolve_chance(game, game.start({}), SEED)
        samples = game.legal_actions(state)

    def play(answer):
        action = dialect.Lines(game.name, 0).action(state, answer)
        after = PACMAN.step(state, [action], 0) if dialect is pacman else game.apply(state, action)
        assert is_storable(action) and after != state

    read_or_refuse(play, data.draw(spoilt(samples)))
