"""Finds the texts that are marked for translation, in Python, templates and JavaScript."""

import ast
import io
import itertools
import re
from collections.abc import Iterator

from babel.messages.extract import extract_javascript
from django.utils.translation import templatize

from playground.common.languages.extraction.found import FUNCTIONS, Found, from_call

_LITERAL = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
_CALL = re.compile(rf"\b(_|n?p?gettext)\(({_LITERAL}(?:, {_LITERAL})*)")


def in_python(tree: ast.Module) -> Iterator[Found]:
    for node in ast.walk(tree):
        if not isinstance(node, ast.Call):
            continue
        name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        if name in FUNCTIONS:
            values = (getattr(each, "value", None) for each in node.args)
            if found := from_call(name, _leading_texts(values)):
                yield found


def in_template(source: str) -> Iterator[Found]:
    for name, arguments in _CALL.findall(templatize(source)):
        if found := from_call(name, list(ast.literal_eval(f"[{arguments}]"))):
            yield found


def in_javascript(source: str) -> Iterator[Found]:
    functions = dict.fromkeys(["gettext", "ngettext", "pgettext"])
    calls = extract_javascript(
        io.BytesIO(source.encode()), functions, (), {"jsx": False, "parse_template_string": True}
    )
    for _line, name, arguments, _comments in calls:
        values = arguments if isinstance(arguments, tuple) else (arguments,)
        if found := from_call(str(name), _leading_texts(iter(values))):
            yield found


def _leading_texts(values: Iterator[object]) -> list[str]:
    return list(map(str, itertools.takewhile(lambda each: isinstance(each, str), values)))
