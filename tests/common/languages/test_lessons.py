"""The lesson plans say the same in both languages, and name the buttons as the pages do."""

import re

from django.utils import translation

from playground.common.languages import catalogs
from tests.support.server import ROOT

ENGLISH, GERMAN = (
    (ROOT / "docs" / name).read_text(encoding="utf-8").splitlines()
    for name in ("lessons.md", "lessons.de.md")
)


def blocks(lines):
    """Paragraphs, headings and table rows, however they are wrapped."""
    return re.split(r"\n\n|\n(?=\|)", "\n".join(lines))


def shape(block):
    links = re.findall(r"\]\((.+?)\)", block.replace("lessons.de.md", "lessons.md"))
    start = re.match(r"#*(\| \d+)?", block)[0]
    return start, block.count("|"), block.count("?"), links, re.findall("`.+?`", block)


def test_both_have_the_same_headings_steps_minutes_and_links():
    assert list(map(shape, blocks(GERMAN))) == list(map(shape, blocks(ENGLISH)))


def test_what_is_bold_is_what_the_pages_say():
    (scripts,) = (catalogs.read(path) for path in catalogs.catalog_paths("djangojs"))
    english, german = (re.findall(r"\*\*(.+?)\*\*", " ".join(each)) for each in (ENGLISH, GERMAN))
    assert len(english) > 10
    with translation.override("de"):
        for name, named in zip(english, german, strict=True):
            entry = scripts.get(name)
            assert named in (translation.gettext(name), entry and entry.string), name
