import shutil
import socket

import pytest

from playground.contest import bot_process
from playground.contest.bot_process import BotError
from playground.contest.client import ContestBot, Series, play_series
from tests.contest.bots import STARTER, STARTERS, command, python_bot

LINE = "([2, 0],[0, 2])"


@pytest.mark.parametrize(
    "write",
    [
        r"os.write(1, b'N')",
        r"os.write(1, b'N\n')",
        r"os.write(1, b' N \r\n\r\n')",
        r"os.write(1, b'N'); time.sleep(0.02); os.write(1, b'\n')",
        r"os.write(1, b'\xef\xbb\xbfN\r\n')",
    ],
)
def test_a_letter_counts_once_with_or_without_a_line_end(write):
    with ContestBot(python_bot(f"for _ in sys.stdin: {write}"), 10) as bot:
        assert [bot.answer(LINE) for _ in range(3)] == ["N"] * 3


def test_an_answer_to_a_json_line_lasts_until_its_line_end():
    source = "input(); os.write(1, b'move 8/5'); time.sleep(0.02); os.write(1, b' 6/5\\n')"
    with ContestBot(python_bot(source), 10) as bot:
        assert bot.answer("{}") == "move 8/5 6/5"


def test_no_shell_reads_the_command():
    echo = python_bot("input(); print(*sys.argv[1:], flush=True)")
    with ContestBot(f'{echo} $HOME "|" cat *.py', 10) as bot:
        assert bot.answer(LINE) == "$HOME | cat *.py"


@pytest.mark.parametrize(
    ("source", "timeout", "cause"),
    [
        ("time.sleep(30)", 0.1, "stayed silent for 0.2 s"),
        ("for _ in sys.stdin: pass", 0.1, "stayed silent"),
        ("for _ in sys.stdin: print('N')", 0.5, "must flush"),
        ("input(); sys.exit(3)", 10, "crashed with exit status 3"),
        ("pass", 10, "exited without answering"),
        ("os.close(1); time.sleep(30)", 10, "closed its standard output"),
        ("for _ in range(10**7): print('N')", 10, "floods"),
        ("for _ in range(10**4): os.write(1, b'x' * 9999)", 10, "floods"),
        ("for _ in range(10**7): print(flush=True)", 10, "floods"),
    ],
)
def test_a_failing_bot_is_explained(monkeypatch, source, timeout, cause):
    if "sleep(30)" in source or cause == "floods":  # Waiting for its exit would be in vain.
        monkeypatch.setattr(bot_process, "_EXIT_SECONDS", 0.05)
    with pytest.raises(BotError, match=cause), ContestBot(python_bot(source), timeout) as bot:
        bot.answer(LINE)


def test_a_bot_that_never_reads_cannot_block_the_client(monkeypatch):
    monkeypatch.setattr(bot_process, "_EXIT_SECONDS", 0.05)
    deaf = python_bot("time.sleep(30)")
    with pytest.raises(BotError, match="does not read"), ContestBot(deaf, 0.1) as bot:
        bot.answer("2" * 2_000_000)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [("no-such-bot --fast", "'no-such-bot' was not found"), (" ", "empty"), ('a "b', "quotation")],
)
def test_a_bot_that_cannot_start_is_explained(bot, cause):
    with pytest.raises(BotError, match=cause):
        ContestBot(bot, 1)


def test_a_bot_and_its_children_are_ended(monkeypatch):
    monkeypatch.setattr(bot_process, "_EXIT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(20)
        connect = f"line = socket.create_connection({listener.getsockname()})"
        child = f"import socket, time; {connect}; print('N', flush=True); time.sleep(30)"
        with ContestBot(
            python_bot(f"subprocess.run([sys.executable, '-c', {child!r}])"), 10
        ) as bot:
            assert bot.answer(LINE) == "N"
            lifeline, _ = listener.accept()
        with lifeline:
            lifeline.settimeout(10)
            assert lifeline.recv(1) == b""


def outcome(bot):
    [result] = play_series(Series({"size": 5}, seed=3, rounds=300, bot=bot))
    return result["points"], result["rounds"], result["invalid"]


def test_the_python_starter_plays_without_a_fault():
    assert outcome(STARTER)[1:] == (300, 0)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_javascript_starter_plays_the_same_game():
    assert outcome(command("node", STARTERS / "bot.js")) == outcome(STARTER)
