"""Finds the reasons that games/ and agents/ give for refusing input. They carry no mark.

An f-string becomes a message with placeholders, which `retold` recognises once it is filled.
"""

import ast
import builtins
import re
from collections.abc import Iterator

from playground.common.languages.extraction.found import Found

_GIVE_REASONS = {
    *("objection", "missing_extra", "_fault", "_field_fault", "_syntax_fault"),
    *(
        "_allowed_values",
        "_allowed_containers",
        "_allowed_integers",
        "_allowed_numbers",
        "_allowed_texts",
        "_given",
    ),
}
"""Functions and classes whose texts are reasons, besides the classes of errors."""
_WORDS = re.compile(r"(?<![\w(])[A-Za-z]{2,}[,:]? |[ ][A-Za-z]{2,}")
_PLACE = re.compile(r"^%\(\w+\)s: ")
_IN_MATCH_FILES = (
    "line %(line)d: %(fault)s",
    "game %(game)d, line %(line)d: %(fault)s",
    "game %(game)d, move %(move)d, line %(line)d: %(fault)s",
)
"""What MatError makes of a place and a fault, which no literal shows."""


def in_rules(tree: ast.Module) -> Iterator[Found]:
    nodes = list(ast.walk(tree))
    givers = [node for node in nodes if _gives_reasons(node)]
    names = {each.id for node in givers for each in ast.walk(node) if isinstance(each, ast.Name)}
    givers += [
        node.value
        for node in nodes
        if isinstance(node, ast.Assign) and getattr(node.targets[0], "id", None) in {*names, "note"}
    ]
    for node in givers:
        texts = (_PLACE.sub("", text) for text in _texts(node))
        yield from (Found(text) for text in texts if _WORDS.search(text))
        if getattr(node, "name", None) == "MatError":
            yield from map(Found, _IN_MATCH_FILES)


def _gives_reasons(node: ast.AST) -> bool:
    match node:
        case ast.Raise(exc=ast.Call(func=ast.Name(id=name))):
            return not hasattr(builtins, name)
        case ast.Raise():
            return True
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return name in _GIVE_REASONS or name.endswith("Error")
        case ast.Call(func=ast.Attribute(attr="append", value=owner)):
            return ast.unparse(owner).endswith("notes")
    return False


def _texts(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Expr(value=ast.Constant()):
            pass  # A docstring.
        case ast.Constant(value=str(text)):
            yield text.replace("{}", "%s")
        case ast.JoinedStr():
            yield _with_placeholders(node)
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _texts(child)


def _with_placeholders(node: ast.JoinedStr) -> str:
    text = ""
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            name = stem = _name_of(part.value)
            for number in range(2, len(node.values) + 2):
                if f"%({name})s" not in text:
                    break
                name = f"{stem}{number}"
            text += f"%({name})s"
        elif isinstance(part, ast.Constant):
            text += str(part.value).replace("%", "%%")
    return text


def _name_of(node: ast.AST) -> str:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name.strip("_").lower() or "value"
        case ast.Call(args=[inner, *_]) | ast.Subscript(value=inner) | ast.BinOp(left=inner):
            return _name_of(inner)
    return "value"
