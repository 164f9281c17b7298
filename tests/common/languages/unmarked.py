"""Finds the texts that would reach a page untranslated, in templates and in Python."""

import ast
import re
from html.parser import HTMLParser

from playground.common.languages.catalogs import ERRORS, keywords_for

SAME_IN_ALL_LANGUAGES = {
    *("Playground", "JavaScript", "Python", "CSV", "XGID", "GNUBG", "ID", "Esc", "Tab"),
    *("relay", "py", "softmax", "tanh", "ln", "Minimax", "Expectimax", "UCT"),
}  # fmt: skip
SHOWN_ATTRIBUTES = {"alt", "title", "placeholder", "label", "aria-label", "data-confirm"}
NOT_PROSE = {"script", "style", "code", "pre", "var"}

BLOCKS = re.compile(r"{% (blocktranslate|comment)\b.*?{% end\1 %}", re.DOTALL)
CLASS_BLOCKS = re.compile(r"{% block (body_class|variant) %}.*?{% endblock %}")
TAGS = re.compile(r"{%.*?%}|{{.*?}}|{#.*?#}")
ARGUMENTS = re.compile(r"""(?:=|\|default:)(["'])([A-Z][a-z].*?)\1""")


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self.depth = [], 0

    def handle_starttag(self, tag, attributes):
        self.depth += tag in NOT_PROSE
        self.texts += [value or "" for name, value in attributes if name in SHOWN_ATTRIBUTES]

    def handle_endtag(self, tag):
        self.depth -= tag in NOT_PROSE

    def handle_data(self, text):
        if not self.depth:
            self.texts.append(text)


def unmarked_texts(template):
    template = CLASS_BLOCKS.sub(" ", BLOCKS.sub(" ", template))
    reader = Reader()
    reader.feed(TAGS.sub(" ", template))
    reader.close()
    tags = [tag for tag in TAGS.findall(template) if not tag.startswith("{#")]
    passed = [text for tag in tags for _quote, text in ARGUMENTS.findall(tag)]
    return [
        " ".join(text.split())
        for text in reader.texts + passed
        if set(re.findall("[A-Za-z]{2,}", text)) - SAME_IN_ALL_LANGUAGES
    ]


TAKE_A_PHRASE = {"MatError": 1, "MazeError": 0, "fault": 0, "with_fault": 0}
"""Calls that mark nothing themselves, and the index of their argument that is a phrase."""
FINISHING = {"str", "format", "join", "_", "gettext", "ngettext", "pgettext", "translated"}


def faulty_messages(file, source, extracted):
    """Where a Python file loses a template, or has one that is not among the `extracted` texts."""
    keywords, tree = keywords_for(file), ast.parse(source)
    in_functions = {
        node: scope
        for scope in ast.walk(tree)
        if isinstance(scope, ast.FunctionDef | ast.AsyncFunctionDef)
        for node in ast.walk(scope)
    }
    faults = []
    for call, index in messages_in(tree, keywords):
        is_marking = name_of(call.func) in keywords
        for text in values_of(call.args[index], in_functions.get(call, tree)):
            if isinstance(text, ast.Constant) and isinstance(text.value, str) and text.value:
                if not (is_marking and text.value in extracted):
                    faults.append(f"{text.lineno}: not extracted: {text.value!r}")
            elif is_finished(text):
                faults.append(f"{text.lineno}: give a template and its parameters")
    if "InputError" in keywords:
        faults += [
            f"{node.lineno}: use translated(), or pass the error on" for node in english(tree)
        ]
    return faults


def messages_in(tree, keywords):
    """Each call that takes a message, and the index of that argument."""
    places = {name: message_index(spec) for name, spec in keywords.items()} | TAKE_A_PHRASE
    calls = [(node, places.get(name_of(node.func))) for node in calls_in(tree)]
    for error in ast.walk(tree):
        if isinstance(error, ast.ClassDef) and error.bases and name_of(error.bases[0]) in places:
            inits = [node for node in calls_in(error) if name_of(node.func) == "__init__"]
            calls += [(node, places[name_of(error.bases[0])]) for node in inits]
    return [(call, index) for call, index in calls if index is not None and index < len(call.args)]


def message_index(spec):
    """From Babel's description of a call's arguments."""
    return next(place for place in spec or [1] if isinstance(place, int)) - 1


def values_of(node, scope):
    """What an argument may be: through a condition, and through a variable of its function."""
    if isinstance(node, ast.IfExp):
        return [node.body, node.orelse]
    if isinstance(node, ast.Name):
        assignments = [each for each in ast.walk(scope) if isinstance(each, ast.Assign)]
        return [each.value for each in assignments if name_of(each.targets[0]) == node.id]
    return [node]


def is_finished(node):
    is_call = isinstance(node, ast.Call) and name_of(node.func) in FINISHING
    return is_call or isinstance(node, ast.JoinedStr | ast.BinOp)


def english(tree):
    """The places where a caught InputError is made into its English."""
    errors = {*ERRORS, *TAKE_A_PHRASE, "Refusal"}
    for handler in ast.walk(tree):
        if isinstance(handler, ast.ExceptHandler) and name_of(handler.type) in errors:
            for node in ast.walk(handler):
                match node:
                    case (
                        ast.FormattedValue(value=ast.Name(id=name))
                        | ast.Call(func=ast.Name(id="str"), args=[ast.Name(id=name)])
                    ) if name == handler.name:
                        yield node


def calls_in(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)
