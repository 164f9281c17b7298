"""Finds the sections of the manual that hold every word of a query."""

from typing import NamedTuple

from playground.manual.pages import Page, Section, files, read_page

MAX_QUERY_CHARACTERS = 100
_MOST_HITS = 20
_BEFORE, _AFTER = 60, 140


class Hit(NamedTuple):
    page: Page
    section: Section
    before: str
    match: str
    after: str


def search(query: str) -> list[Hit]:
    """Sections with the words in their headings come first."""
    words = query.lower().split()
    found = [
        (page, section)
        for page in map(read_page, files())
        for section in page.sections
        if _count(words, f"{section.title} {section.text}") == len(words)
    ]
    found.sort(key=lambda each: _relevance(words, *each), reverse=True)
    return [_hit(*each, words) for each in found[:_MOST_HITS]] if words else []


def _count(words: list[str], text: str) -> int:
    lowered = text.lower()
    return sum(word in lowered for word in words)


def _relevance(words: list[str], page: Page, section: Section) -> tuple[int, int, int]:
    mentions = section.text.lower().count(" ".join(words))
    return _count(words, section.title), _count(words, page.title), mentions


def _hit(page: Page, section: Section, words: list[str]) -> Hit:
    text, phrase = section.text, " ".join(words)
    word = phrase if phrase in text.lower() else words[0]
    start = text.lower().find(word)
    start, end = (start, start + len(word)) if start >= 0 else (0, 0)
    before, after = text[:start], text[end:]
    if len(before) > _BEFORE:
        before = "… " + before[-_BEFORE:].partition(" ")[2]
    if len(after) > _AFTER:
        after = after[:_AFTER].rpartition(" ")[0] + " …"
    return Hit(page, section, before, text[start:end], after)
