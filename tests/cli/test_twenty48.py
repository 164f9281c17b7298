import json

import pytest

from tests.contest.bots import STARTER, STARTERS, command, python_bot
from tests.support.in_process import playground, refusal
from tests.support.server import PLAYGROUND


def test_hint_reads_a_board_typed_without_quotes():
    done = playground("2048", "hint", 2, 2, "/", 4, 8, "--ply", 1)
    first, *moves, last = done.stdout.splitlines()
    assert first.startswith(f"Best: {moves[0][0]}")
    assert sorted(move.split()[1] for move in moves) == ["left", "right"]
    assert last == "Values: heuristic, at 1-ply over 2 positions"


def test_hint_reads_a_pasted_board():
    done = playground("2048", "hint", "-", "--json", stdin="2\t4\r\n\t\r\n".encode("utf-16"))
    assert json.loads(done.stdout)["moves"]["S"]["after"] == [[0, 0], [2, 4]]


def test_hint_answers_a_batch_and_goes_on_after_a_bad_line():
    boards = [[[131072, 131072], [2, 4]], [[3, 0], [0, 0]], [[2, 4], [4, 2]], "2 0 / 0 0"]
    lines = "".join(json.dumps({"board": board}) + "\n" for board in boards)
    done = playground("2048", "hint", "--batch", "-", stdin=lines.encode())
    large, bad, stuck, text = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 2
    assert large["moves"]["W"]["after"] == [[262144, 0], [2, 4]]
    assert large["moves"]["W"]["points"] == 262144
    assert "line 2: row 1 has 3" in bad["error"]
    assert stuck == {"best": None, "moves": {}}
    assert set(text["moves"]) == {"E", "S"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hint"], "give either a board"),
        (["hint", "2 2 2"], "not 3"),
        (["hint", "2 0 0 0", "--ply", "0"], "--ply must be 1 to 12"),
        (["hint", "2 0 0 0", "--weights", "README.md"], "not a Playground weight file"),
        (["bot", "--ms", "nan"], "--ms must be"),
        (["contest", "-s", "9"], "--size"),
        (["contest", "-g", "[(3,1)]"], "power of two"),
        (["contest", "--timeout", "0", "bot"], "--timeout"),
        (["contest", "no-such-bot"], "not found"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause):
    assert cause in refusal("2048", *arguments)


def test_the_bot_answers_each_line_and_names_a_bad_one():
    done = playground("2048", "bot", stdin=b"([2, 4],[0, 0])\r\n\n([0, 2],[0, 4])\nhello\n")
    assert (done.returncode, done.stdout.split()) == (2, ["S", "W"])
    assert "line 4" in done.stderr


def test_our_bot_plays_in_our_client():
    bot = command(*PLAYGROUND, "2048", "bot", "--ply", 2)
    done = playground("2048", "contest", "-s", 5, "--seed", 1, "--timeout", 60, "--json", bot)
    [game] = json.loads(done.stdout)["games"]
    assert (game["rounds"], game["invalid"], game["ending"]) == (1000, 0, "limit")


def test_the_contests_own_command_line_works_and_repeats():
    arguments = ["-v", "-s", 5, "--seed", "0xDEADBEEF", "-g", "[(2,4),(4,1)]", STARTER]
    first, second = (playground("2048", "contest", *arguments).stdout for _ in range(2))
    assert first == second
    assert "Round:       0/   1000 Points: 000000000 Best:    2    Seed: 0xDEADBEEF\n" in first


def test_a_person_plays_with_letters_or_arrows():
    letters, arrows = (
        playground("2048", "contest", "--seed", 4, stdin=keys).stdout
        for keys in (b"n\nE x\nsw", b"\x1b[A\x1b[C?\x1b[B\x1bODqnnn")
    )
    assert letters == arrows
    assert "5 rounds" in letters.splitlines()[-1]


def test_stray_output_is_pointed_out_once():
    bot = python_bot("for _ in sys.stdin: print('thinking', flush=True)")
    done = playground("2048", "contest", "--games", 1, "-r", 3, bot)
    assert done.stderr.count("'thinking'") == 1
    assert "Invalid: 3" in done.stdout


def test_a_starter_is_printed():
    printed = playground("2048", "starter", "javascript").stdout
    assert printed.splitlines() == (STARTERS / "bot.js").read_text().splitlines()


def test_a_bot_that_repeats_an_impossible_move_is_told_and_stopped():
    bot = python_bot("for _ in sys.stdin: print('N', flush=True)")
    done = playground("2048", "contest", "--seed", 1, "--rounds", 0, "--games", 1, bot)
    assert done.stderr.count("moved nothing") == 1
    assert "(1000 invalid), too many invalid answers in a row" in done.stdout


def test_an_error_after_the_game_is_called_harmless():
    bot = python_bot("for _ in range(99): input(); print('N', flush=True)")
    done = playground("2048", "contest", "--rounds", 3, "--games", 1, bot)
    assert done.returncode == 0
    assert "only after the game" in done.stderr


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["python", "bot.py"], "in quotes"),
        (["run.py"], "needs its interpreter"),
        (["python bot.py | tee log"], "without a shell"),
    ],
)
def test_a_misspelled_bot_command_is_explained(words, cause):
    assert cause in refusal("2048", "contest", *words)


def test_hint_reads_a_board_that_starts_with_a_hyphen():
    done = playground("2048", "hint", "- 2 / - 4", "--json")
    assert json.loads(done.stdout)["moves"]["W"]["after"] == [[2, 0], [4, 0]]
    assert "no such option" in refusal("2048", "hint", "2 2 / 4 8", "--plies")


def test_keys_that_are_no_arrows_cost_a_person_no_round():
    done = playground("2048", "contest", "--seed", 1, stdin=b"\x1b[3~\x1b[1;5C\x1b[Aq")
    assert ", 1 rounds" in done.stdout
