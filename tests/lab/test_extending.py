"""The example in docs/extending.md, as a script and as a learner of the lab."""

import re
import subprocess
import sys
import types

from agents.lab import registry
from playground.lab.models import Run
from tests.support.server import ROOT

PAGE = (ROOT / "docs/extending.md").read_text("utf-8")
EXAMPLE = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))


def test_the_script_finds_the_losing_numbers_without_django():
    program = f"{EXAMPLE}\nimport sys; assert 'django' not in sys.modules"
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert printed == "[4, 8, 12, 16, 20]\n"


def test_its_learner_trains_pauses_and_shows_in_the_lab(lab, at_point, monkeypatch):
    monkeypatch.setitem(sys.modules, "matches", module := types.ModuleType("matches"))
    exec(EXAMPLE, vars(module))
    monkeypatch.setitem(registry._subjects(), "matches", module.SUBJECT)
    lab.client.post("/lab/learners/matches/", {"rate": 0.8, "games": 30, "seed": 1, "repeats": 1})
    run = Run.objects.get()
    at_point(5, lambda: lab.steer(run, "pause"))
    lab.work()
    lab.steer(run, "resume")
    lab.work()
    wins = lab.news(run)["points"]["wins"]
    assert (len(wins), wins[0] < 0.9 < wins[-1]) == (31, True)
    for page in ("/lab/", run.get_absolute_url(), "/lab/learners/matches/lesson"):
        assert "Matches" in lab.client.get(page).text
