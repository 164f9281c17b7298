"""Finds every message in a clone's sources, without the programs of gettext."""

import ast
from collections.abc import Iterator
from pathlib import Path

from playground.common.languages.extraction import marked, reasons
from playground.common.languages.extraction.found import Found

Messages = dict[Found, list[str]]
"""Each with the files that hold it, in the order of those files."""


def extract(root: Path) -> dict[str, Messages]:
    """By domain: `django` for the server, and `djangojs` for scripts."""
    domains: dict[str, Messages] = {"django": {}, "djangojs": {}}
    for domain, pattern, find in [
        ("django", "templates/**/*.html", marked.in_template),
        ("django", "playground/**/*.py", _in_site),
        ("django", "games/**/*.py", _in_rules),
        ("django", "agents/**/*.py", _in_rules),
        ("djangojs", "static/**/*.js", marked.in_javascript),
    ]:
        for name in sorted(path.relative_to(root).as_posix() for path in root.glob(pattern)):
            for found in dict.fromkeys(find((root / name).read_text(encoding="utf-8"))):
                domains[domain].setdefault(found, []).append(name)
    return domains


def _in_site(source: str) -> Iterator[Found]:
    if "gettext" in source or "Translate" in source:
        yield from marked.in_python(ast.parse(source))


def _in_rules(source: str) -> Iterator[Found]:
    tree = ast.parse(source)
    if "gettext" in source:
        yield from marked.in_python(tree)
    yield from reasons.in_rules(tree)
