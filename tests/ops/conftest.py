import pytest
import typer.main

from playground.cli import app


@pytest.fixture
def command(db, capsys):
    """Runs `playground` in this process, on the test's database, and gives what it printed."""

    def run(*words):
        typer.main.get_command(app).main(list(map(str, words)), standalone_mode=False)
        return capsys.readouterr().out

    return run
