import json
import os
import subprocess
import sys

import pytest

from playground.bots import downloads
from tests.support.bots import SocketBot
from tests.support.classroom import Host
from tests.support.server import Server

LANGUAGES = ["python", pytest.param("javascript", marks=pytest.mark.npm)]
PROGRAMS = {"python": [sys.executable, "-S"], "javascript": ["node"]}
IMPATIENT = {"ABSENT_SECONDS": 2, "LAG_SECONDS": 0.2, "SAVE_TALLY_SECONDS": 0.1}


def server_command(**changes):
    """Starts a server with other values in bots/limits.py."""
    program = "from playground import cli; from playground.bots import limits; "
    program += f"vars(limits).update({changes!r}); cli.main()"
    return [sys.executable, "-c", program, "--no-browser", "--port", "{port}"]


@pytest.fixture(scope="session")
def impatient_server(tmp_path_factory):
    """Its short limits save waiting. A test that kills it starts it again."""
    folder = tmp_path_factory.mktemp("impatient")
    server = Server(folder, command=server_command(**IMPATIENT)).skip_migrating().start()
    yield server
    server.kill()
    assert "Traceback" not in server.read_log(), server.read_log()


@pytest.fixture
def host(visit):
    return Host(visit())


@pytest.fixture
def enter(visit, host):
    def enter_room(name, game="2048"):
        return SocketBot(visit(), host.path, name, game)

    return enter_room


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture
def ask(language, tmp_path):
    """Gives a bot's answers to some lines."""

    def run(game, source, lines, **known):
        for name, text in downloads.project(game, language, source).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        command = [*PROGRAMS[language], f"run.{downloads.ENDINGS[language]}"]
        env = {**os.environ, "PLAYGROUND_SETTINGS": json.dumps(known)}
        asked = "".join(f"{line}\n" for line in lines)
        output = subprocess.check_output(
            command, input=asked, cwd=tmp_path, env=env, encoding="utf-8"
        )
        return output.splitlines()

    return run


@pytest.fixture
def compute(language, ask):
    """Gives the value of an expression in `x`, which is what the kit has read of each line."""

    def run(game, lines, *, python, javascript, **known):
        sources = {
            "python": f"import json, kit\nchoose = lambda x: json.dumps({python})",
            "javascript": f"const choose = (x) => JSON.stringify({javascript});",
        }
        return list(map(json.loads, ask(game, sources[language], lines, **known)))

    return run
