"""The solutions in tests/exercises/solutions, and a quick way to run many of them."""

import contextlib
import json
import shutil
import tomllib
from pathlib import Path

import pytest

from playground.exercises.process import running_kit

SOLUTIONS = Path(__file__).parent.parent / "exercises" / "solutions"
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")

_PYTHON = """
import json, sys, kit_runner
for line in sys.stdin:
    source, requests = json.loads(line)
    print(json.dumps(list(map(kit_runner.start(source), requests))), flush=True)
"""
_JAVASCRIPT = """
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const [source, requests] = JSON.parse(line);
  process.stdout.write(JSON.stringify(requests.map(kit.start(source))) + "\\n");
});
"""


def solutions(name, kind, language="python"):
    """The texts of those that are "right" or "wrong", by their keys."""
    tables = tomllib.loads((SOLUTIONS / f"{name.replace('-', '_')}.toml").read_text("utf-8"))
    found = {}
    for key, table in tables[kind].items():
        text = table.get(language)
        if isinstance(text, list):
            changes, text = text, tables["right"][table["from"]][language]
            for old, new in changes:
                assert old in text, f"{key} replaces {old!r}, which is not there"
                text = text.replace(old, new)
        if text:
            found[key] = text
    return found


def right_solution(name, language="python"):
    return next(iter(solutions(name, "right", language).values()))


@contextlib.contextmanager
def runner(exercise, language):
    """Gives `reports(source, seeds)`. All sources share one process."""
    files = exercise.kit(language)
    if language == "python":
        files |= {"kit_runner.py": files["run.py"], "run.py": _PYTHON}
    else:
        files = {"run.js": files["kit.js"] + _JAVASCRIPT}

    def reports(source, seeds, seconds=100):
        requests = [json.dumps(exercise.request(seed) | {"seconds": seconds}) for seed in seeds]
        reply = process.ask_line(json.dumps([source, requests]), 200)
        return list(map(json.loads, json.loads(reply)))

    with running_kit(files) as process:
        yield reports
