"""Turns the README and docs/ into pages. Links and anchors work as they do on GitHub."""

import functools
import itertools
import posixpath
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from playground.common.markdown import parse, render_tokens
from playground.common.paths import pages_folder

if TYPE_CHECKING:
    from markdown_it.token import Token

README = "start"
_CONTENTS_ANCHOR = "the-manual"


class Section(NamedTuple):
    """A heading, and the plain text up to the next one."""

    level: int
    anchor: str
    title: str
    text: str


@dataclass(frozen=True)
class Page:
    name: str
    html: SafeString
    sections: list[Section]

    @property
    def title(self) -> str:
        return self.sections[0].title

    @property
    def url(self) -> str:
        return reverse("manual:page", args=[self.name])


class Entry(NamedTuple):
    link: SafeString
    covers: SafeString


class Group(NamedTuple):
    readers: str
    entries: list[Entry]


@functools.cache
def files() -> dict[str, Path]:
    """By the name of their page."""
    docs = sorted((pages_folder() / "docs").glob("*.md"))
    return {README: pages_folder() / "README.md"} | {file.stem: file for file in docs}


@functools.cache
def images() -> dict[str, Path]:
    return {file.name: file for file in (pages_folder() / "docs" / "images").glob("*.png")}


@functools.cache
def read_page(name: str) -> Page:
    tokens = _tokens(name)
    if name == README:
        tokens = tokens[: _contents_start(tokens)]
    # A table that is too wide scrolls by itself, also from the keyboard.
    html = render_tokens(tokens).replace("<table>", '<div class="scroller" tabindex="0"><table>')
    html = html.replace("</table>", "</table></div>").replace("<pre>", '<pre tabindex="0">')
    return Page(name, SafeString(html), _sections(tokens))


@functools.cache
def contents() -> list[Group]:
    """The tables of two columns with which the README ends."""
    tokens, groups = _tokens(README), []
    rest = tokens[_contents_start(tokens) :]
    for before, token in itertools.pairwise(rest):
        if before.type == "table_open":
            groups.append(cells := list["Token"]())
        elif before.type in ("th_open", "td_open"):
            cells.append(token)
    return [_group(cells) for cells in groups]


def _group(cells: list["Token"]) -> Group:
    html = [render_tokens([cell]) for cell in cells[2:]]
    return Group(cells[0].content, list(map(Entry, html[::2], html[1::2])))


def _contents_start(tokens: list["Token"]) -> int:
    return [token.attrs.get("id") for token in tokens].index(_CONTENTS_ANCHOR)


def _tokens(name: str) -> list["Token"]:
    tokens = parse(files()[name].read_text("utf-8"), without=())
    folder, seen = "" if name == README else "docs", Counter[str]()
    for before, token in itertools.pairwise(tokens):
        if before.type == "heading_open":
            slug = re.sub(r"[^\w -]", "", _plain(token)).lower().replace(" ", "-")
            before.attrs["id"] = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
        _resolve_links(token.children or [], folder)
    return tokens


def _resolve_links(words: list["Token"], folder: str) -> None:
    for index, word in enumerate(words):
        if word.type == "image":
            name = posixpath.basename(str(word.attrs["src"]))
            word.attrs |= {"src": reverse("manual:image", args=[name]), "loading": "lazy"}
        elif word.type == "link_open":
            target = urlsplit(str(word.attrs["href"]))
            if target.scheme or not target.path:
                continue
            path = posixpath.normpath(posixpath.join(folder, target.path))
            if address := _address(path, target.fragment):
                word.attrs["href"] = address
            else:
                _name_the_file(words[index:], path)


def _address(path: str, anchor: str) -> str | None:
    if (path, anchor) == ("README.md", _CONTENTS_ANCHOR):
        return reverse("manual:home")
    for name, file in files().items():
        if file == pages_folder() / path:
            return reverse("manual:page", args=[name]) + (f"#{anchor}" if anchor else "")
    return None


def _name_the_file(words: list["Token"], path: str) -> None:
    """The site serves no source files, so the link that begins `words` says where one is."""
    end = [word.type for word in words].index("link_close")
    is_named = any(path in word.content for word in words[:end])
    words[0].type, words[end].type = "text", "html_inline"
    words[end].content = "" if is_named else format_html(" (<code>{}</code>)", path)


def _sections(tokens: list["Token"]) -> list[Section]:
    starts = [index for index, token in enumerate(tokens) if token.type == "heading_open"]
    return [
        Section(
            level=int(tokens[start].tag[1]),
            anchor=str(tokens[start].attrs["id"]),
            title=_plain(tokens[start + 1]),
            text=" ".join(" ".join(map(_plain, tokens[start + 2 : end])).split()),
        )
        for start, end in itertools.pairwise([*starts, len(tokens)])
    ]


def _plain(token: "Token") -> str:
    if token.children:
        return "".join(map(_plain, token.children))
    return {"softbreak": " ", "html_inline": ""}.get(token.type, token.content)
