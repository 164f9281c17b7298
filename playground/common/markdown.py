"""Markdown as HTML that is safe to show: HTML in it stays text."""

import functools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token


def to_html(text: str, *, without: tuple[str, ...] = ("image",)) -> SafeString:
    return render_tokens(parse(text, without=without))


def parse(text: str, *, without: tuple[str, ...] = ("image",)) -> list["Token"]:
    """`without` names markdown-it's rules. Without images, nothing is loaded from elsewhere."""
    tokens = _parser(without).parse(text)
    for token in tokens:
        token.attrs.pop("style", None)  # A table's alignment, which our policy would refuse.
    return tokens


def render_tokens(tokens: Sequence["Token"], *, keep_lines: bool = False) -> SafeString:
    parser = _parser((), keep_lines)
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


@functools.cache
def _parser(without: tuple[str, ...], keep_lines: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default", {"breaks": keep_lines}).disable(list(without))
