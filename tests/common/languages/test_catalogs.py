"""Every text is marked, and every marked text is translated."""

import ast
import gettext
import re

import pytest
from babel.messages.catalog import Catalog

from playground.common.languages import catalogs
from playground.common.languages.compiling import compiled_locales
from playground.common.languages.extraction import extract, marked, reasons
from playground.common.languages.extraction.found import Found
from tests.common.languages.unmarked import unmarked_texts
from tests.support.server import ROOT

ADVICE = "Run `python manage.py update_translations`, and see docs/languages.md.\n"


def test_every_message_is_translated_and_none_is_unused():
    domains = extract(ROOT)
    assert min(map(len, domains.values())) > 500
    faults = [
        f"{path.name}: {fault}"
        for domain, messages in domains.items()
        for path in catalogs.catalog_paths(domain)
        for fault in catalogs.faults(catalogs.read(path), messages)
    ]
    assert not faults, ADVICE + "\n".join(faults)


def test_templates_hold_no_unmarked_text():
    found = [
        f"{path.relative_to(ROOT)}: {text}"
        for path in (ROOT / "templates").rglob("*.html")
        for text in unmarked_texts(path.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(found)


def test_scripts_translate_only_literals_since_nothing_else_is_extracted():
    not_literal = re.compile(r"""(?<![.\w])(?<!function )[np]?gettext\(\s*[^\s"'].*""")
    found = [
        f"{path.relative_to(ROOT)}: {call}"
        for path in (ROOT / "static").rglob("*.js")
        for call in not_literal.findall(path.read_text(encoding="utf-8"))
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("<p>Hello {{ name }}</p>", ["Hello"]),
        ('<img alt="A board" class="wide board">', ["A board"]),
        ('{% if x %}<b title="{% if y %}Yes{% endif %}">{% endif %}', ["Yes"]),
        ('{% include "common/field.html" with label="Your name" name="field" %}', ["Your name"]),
        ('{{ name|default:"Nobody" }} {{ name|default:_("Nobody") }}', ["Nobody"]),
        ('<p title="{% translate "Hi" %}">{% blocktranslate %}Hi{% endblocktranslate %}</p>', []),
        ("{# Note #}<code>choose(board)</code> · Playground", []),
    ],
)
def test_unmarked_text_is_noticed(template, expected):
    assert unmarked_texts(template) == expected


@pytest.mark.parametrize(
    ("english", "german", "flags", "fault"),
    [
        ("Go on", "Weiter", [], None),
        ("%(a)s of %(b)s", "%(b)s, davon %(a)s", [], None),
        ("Go on", "", [], "untranslated"),
        ("Go on", "Weiter", ["fuzzy"], "fuzzy"),
        ("Hi %(name)s", "Hallo %(nane)s", [], "placeholders"),
        ("%s has %d", "%d hat %s", [], "placeholders"),
        ("%d%% won", "%d % gewonnen", [], "placeholders"),
        ("<em>Now</em>", "<em>Jetzt", [], "placeholders"),
        (("%d game", "%d games"), ("%d Partie", ""), [], "untranslated"),
        (("%d game", "%d games"), ("%d Partie", "Partien"), [], "placeholders"),
    ],
)
def test_a_bad_translation_is_noticed(english, german, flags, fault):
    catalog = Catalog("de")
    catalog.add(english, german, flags=flags)
    found = Found(english) if isinstance(english, str) else Found(*english)
    faults = list(catalogs.faults(catalog, {found: ["a.py"]}))
    assert [re.match(r"\w+", each)[0] for each in faults] == ([fault] if fault else [])


def test_updating_keeps_translations_offers_reworded_ones_and_drops_the_rest(tmp_path):
    path = tmp_path / "de" / "LC_MESSAGES" / "django.po"
    before = {Found(text): ["a.py"] for text in ("Stays", "Delete the room", "Unused")}
    catalogs.update(path, before)
    written = path.read_text()
    for english, german in (("Stays", "Bleibt"), ("Delete the room", "Raum löschen")):
        written = written.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{german}"')
    path.write_text(written, encoding="utf-8")
    after = {Found(text): ["a.py"] for text in ("Stays", "Delete this room", "New")}

    def faults():
        return [each.split(" (")[0] for each in catalogs.faults(catalogs.read(path), after)]

    assert faults() == [
        "missing: 'Delete this room'",
        "missing: 'New'",
        "unused: 'Delete the room'",
        "unused: 'Unused'",
    ]
    catalogs.update(path, after)
    assert faults() == ["fuzzy: 'Delete this room'", "untranslated: 'New'"]
    assert catalogs.read(path)["Delete this room"].string == "Raum löschen"
    once = path.read_bytes()
    catalogs.update(path, after)
    assert path.read_bytes() == once


def test_each_kind_of_source_gives_its_messages():
    both = [Found("One"), Found("a", "many"), Found("Roll", None, "heading")]
    calls = """gettext("One"); ngettext("a", "many", 2); pgettext("heading", "Roll")"""
    assert list(marked.in_python(ast.parse(calls))) == both
    assert list(marked.in_javascript(f"`${{{calls.replace(';', '+')}}}`")) == both
    template = """{% translate "One" %}{% blocktranslate count n=2 %}a{% plural %}many\
{% endblocktranslate %}{% translate "Roll" context "heading" %}"""
    assert list(marked.in_template(template)) == both
    rules = """
def check(rows):
    "Not this docstring."
    if not rows:
        raise ValueError("for programmers only")
    raise InputError(f"it has {len(rows)} rows, not {_MOST:,}")
"""
    assert list(reasons.in_rules(ast.parse(rules))) == [Found("it has %(rows)s rows, not %(most)s")]


@pytest.mark.parametrize("is_writable", [True, False])
def test_an_edited_catalogue_is_compiled_again(tmp_path, monkeypatch, is_writable):
    monkeypatch.setenv("PLAYGROUND_CACHE_DIR", str(tmp_path / "cache"))
    if not is_writable:
        (tmp_path / "cache").write_text("a file where the folder should be")
    source = tmp_path / "locale" / "de" / "LC_MESSAGES" / "django.po"
    source.parent.mkdir(parents=True)
    for german in ("Raum", "Zimmer"):
        source.write_text(f'msgid "Room"\nmsgstr "{german}"\n')
        folder = compiled_locales(tmp_path / "locale")
        assert gettext.translation("django", folder, ["de"]).gettext("Room") == german
        assert folder.is_relative_to(tmp_path) == is_writable
