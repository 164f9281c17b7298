"""The shipped notebook runs in a real kernel, against real servers, with a short training."""

import os
from urllib.parse import urlsplit

import nbformat
import pytest
from nbclient import NotebookClient

from tests.support.bots import await_bots
from tests.support.client import PATIENCE_SECONDS, Visitor
from tests.support.server import ROOT


@pytest.fixture
def notebook():
    return nbformat.read(ROOT / "notebooks/first-agent.ipynb", as_version=4)


def test_no_outputs_are_committed(notebook):
    nbformat.validate(notebook)
    assert not [cell.id for cell in notebook.cells if cell.get("outputs")]


def test_its_agent_learns_plays_on_the_board_and_enters_the_class(notebook, host, tmp_path):
    cells = {cell.id: cell for cell in notebook.cells}
    link = host.visitor.url + host.path
    cells["parameters"].source += f"\nSTEPS, LINK, BROWSER = 2000, {link!r}, False"
    folders = {"PLAYGROUND_DATA_DIR": str(tmp_path), "IPYTHONDIR": str(tmp_path / "ipython")}
    client = NotebookClient(notebook, timeout=PATIENCE_SECONDS)

    def value_of(expression):
        notebook.cells.append(cell := nbformat.v4.new_code_cell(f"print({expression})"))
        client.execute_cell(cell, len(notebook.cells) - 1)
        return "".join(each.text for each in cell.outputs if each.name == "stdout").strip()

    with client.setup_kernel(cwd=ROOT, env=os.environ | folders):
        for index, cell in enumerate(list(notebook.cells)):
            client.execute_cell(cell, index)
        assert "<svg" in cells["one-game"].outputs[-1].data["image/svg+xml"]
        assert value_of("learned_score > 2 * greedy_score > 4 * random_score") == "True"

        board = urlsplit(value_of("watching.url"))
        you = Visitor(f"http://{board.netloc}")
        tab = you.open(urlsplit(you.get(board.path).url).path)
        frame = tab.until(lambda frame: frame["view"]["moves"] >= 2)
        decision = frame["thoughts"][0]["decision"]
        assert decision["action"] == decision["candidates"][0]["action"]
        assert decision["candidates"][0]["value"] > 100
        you.close()

        await_bots(host, 1)
        assert [student["name"] for student in host.tab.frame["students"]] == ["Ada"]
        value_of("watching.stop(), entry.stop()")
