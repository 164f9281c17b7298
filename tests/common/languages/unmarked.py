"""Finds the words that a template shows without translating them."""

import re
from html.parser import HTMLParser

SAME_IN_ALL_LANGUAGES = {
    *("Playground", "JavaScript", "Python", "CSV", "XGID", "GNUBG", "ID", "Esc", "Tab"),
    *("relay", "py", "softmax", "tanh", "ln"),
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
