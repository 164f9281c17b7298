"""docs/limits.md holds to the code. sources.txt names what gives each row's numbers, in order."""

import importlib
import re
from datetime import timedelta

import pytest

from playground.common.rates import RateLimit
from playground.visitors.shares import FairRate
from tests.support.server import ROOT

UNITS = {"kB": 1e3, "MB": 1e6, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "%": 0.01, "": 1}
NUMBER = re.compile(r"1 in (\d+) seconds|(\d[\d,]*\d|\d) ?(kB|MB|KiB|MiB|GiB|%|)")
LIMIT = re.compile(r"^(MAX_\w+|KEPT_\w+) = |^(\w+) = (?:\w*RateLimit|FairRate)\(", re.MULTILINE)
REFUSES_NOTHING = {
    "cluster.routing._complaints",
    "live.turns.frames.MAX_FRAME_STEPS",
    "classroom.formats.pairing.MAX_SWISS_IMBALANCE",
}

ROWS = dict(
    re.findall(
        r"^\| ([^|]+) \| ([^|]*\d[^|]*) \|",
        (ROOT / "docs/limits.md").read_text("utf-8"),
        re.MULTILINE,
    )
)
SOURCES = {
    what: names.split()
    for what, names in re.findall(
        r"^(\S.*)\n((?: .*\n)+)",
        (ROOT / "tests/limits/sources.txt").read_text("utf-8"),
        re.MULTILINE,
    )
}


def stated(cell):
    return [
        1 / int(seconds) if seconds else int(digits.replace(",", "")) * UNITS[unit]
        for seconds, digits, unit in NUMBER.findall(cell)
    ]


def in_script(path, name):
    """Of `const NAME = 1;` or `const [NAME, OTHER] = [1, 2];`."""
    script = (ROOT / path).read_text("utf-8")
    names, values = re.search(rf"const ([^=;]*\b{name}\b[^=;]*)=([^;]*);", script).groups()
    return int(re.findall(r"\d+", values)[re.findall(r"\w+", names).index(name)])


def in_code(source):
    if ":" in source:
        return [in_script(*source.split(":"))]
    module, _, name = source.rpartition(".")
    package = "" if module.startswith(("games.", "agents.")) else "playground."
    match value := getattr(importlib.import_module(package + module), name):
        case FairRate():
            return [*value.each, *value.together]
        case RateLimit():
            return [value._per_second, value._burst]
        case timedelta():
            return [value.days]
        case dict():
            return list(value.values())
    return [value]


def test_each_row_states_the_numbers_in_the_code():
    assert list(ROWS) == list(SOURCES)
    for what, cell in ROWS.items():
        found = [number for source in SOURCES[what] for number in in_code(source)]
        assert stated(cell) == pytest.approx(found), what


def test_every_limit_and_rate_of_the_site_has_a_row():
    site, found = ROOT / "playground", set()
    for path in site.rglob("*.py"):
        module = ".".join(path.relative_to(site).with_suffix("").parts)
        if not module.startswith("bench."):
            found |= {
                f"{module}.{''.join(each)}" for each in LIMIT.findall(path.read_text("utf-8"))
            }
    assert found - {name for names in SOURCES.values() for name in names} == REFUSES_NOTHING
