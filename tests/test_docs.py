import re
import subprocess
import sys

import pytest

from games.pacman import read_maze
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = [
    example
    for page in ("python-api.md", "lab.md")
    for example in re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL
    )
]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.is_file()
        assert not anchor or anchor in anchors(target)


@pytest.mark.parametrize("example", EXAMPLES, ids=["a match", "advice", "ticks", "the lab"])
def test_the_examples_run_without_django(example):
    program = f"{example}\nimport sys; assert 'django' not in sys.modules"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, timeout=300)


def test_the_example_maze_is_playable():
    page = (ROOT / "docs/pacman-mazes.md").read_text("utf-8")
    assert len(read_maze(re.findall(r"```text\n(.*?)```", page, re.DOTALL)[0]).power_pills) == 2
