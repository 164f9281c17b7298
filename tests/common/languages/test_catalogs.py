"""Every text is marked, and every marked text is translated."""

import gettext
import re

import pytest
from babel.messages.catalog import Catalog

from playground.common.languages import catalogs
from playground.common.languages.compiling import compiled_locales
from tests.common.languages.unmarked import faulty_messages, unmarked_texts
from tests.support.server import ROOT

ADVICE = "Run `python manage.py update_translations`, and see docs/languages.md.\n"


@pytest.fixture(scope="module")
def domains():
    return catalogs.extract(ROOT)


def extracted(*texts):
    catalog = Catalog()
    for text in texts:
        catalog.add(text, locations=[("a.py", 1)])
    return catalog


def test_every_message_is_translated_and_none_is_unused(domains):
    assert min(len(domains["django"]), len(domains["djangojs"])) > 500
    assert len(domains["exercisesjs"]) > 20
    faults = [
        f"{path.name}: {fault}"
        for domain, messages in domains.items()
        for path in catalogs.catalog_paths(domain)
        for fault in catalogs.faults(catalogs.read(path), messages)
    ]
    assert not faults, ADVICE + "\n".join(faults)


def test_every_message_in_python_is_a_literal_that_is_extracted(domains):
    texts = {each.id[0] if each.pluralizable else each.id for each in domains["django"]}
    found = [
        f"{name}:{fault}"
        for package in ("games", "agents", "playground")
        for name in (path.relative_to(ROOT).as_posix() for path in (ROOT / package).rglob("*.py"))
        for fault in faulty_messages(name, (ROOT / name).read_text(encoding="utf-8"), texts)
    ]
    assert not found, "See docs/languages.md.\n" + "\n".join(found)


@pytest.mark.parametrize(
    ("source", "is_faulty"),
    [
        ('raise InputError("row %(row)s", row=f"{x}")', False),
        ('raise Refusal("invalid", Phrase("row %(row)s", row=1) if x else error.phrase)', False),
        ('raise ValueError(f"row {row}")', False),
        ('raise InputError(f"row {row}")', True),
        ('raise IllegalAction("row " + row)', True),
        ('raise Refusal("invalid", "row %(row)s" % place)', True),
        ('raise Refusal("invalid", _("row %(row)s"))', True),
        ('raise InputError("row {}".format(row))', True),
        ('raise InputError(Phrase("row %(row)s") if x else f"row {row}")', True),
        ('raise InputError("not extracted")', True),
        ('def read():\n why = f"row {row}"\n raise InputError(why)', True),
        ('raise MazeError(f"row {row}", 1)', True),
        ('class Taken(Refusal):\n def __init__(s): super().__init__("invalid", f"{x}")', True),
        ('label = Phrase(f"row {row}")', True),
        ('label = _(f"row {row}")', True),
        ("try: read()\nexcept Refusal as refusal: show(str(refusal))", True),
        ('try: read()\nexcept InputError as error: show(f"{error}")', True),
        ("try: read()\nexcept InputError as error: show(translated(error))", False),
    ],
)
def test_a_finished_sentence_as_a_message_is_noticed(source, is_faulty):
    assert bool(faulty_messages("playground/live/a.py", source, {"row %(row)s"})) == is_faulty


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
    faults = list(catalogs.faults(catalog, extracted(english)))
    assert [re.match(r"\w+", each)[0] for each in faults] == ([fault] if fault else [])


def test_updating_keeps_translations_offers_reworded_ones_and_drops_the_rest(tmp_path):
    path = tmp_path / "de" / "LC_MESSAGES" / "django.po"
    before = extracted("Stays", "Delete the room", "Unused")
    catalogs.update(path, before)
    written = path.read_text()
    for english, german in (("Stays", "Bleibt"), ("Delete the room", "Raum löschen")):
        written = written.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{german}"')
    path.write_text(written, encoding="utf-8")
    after = extracted("Stays", "Delete this room", "New")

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


def test_each_kind_of_source_gives_its_messages(tmp_path):
    calls = """gettext("One"); ngettext("a", "many", 2); pgettext("heading", "Roll")"""
    both = [("One", None), (("a", "many"), None), ("Roll", "heading")]
    template = """  {% translate "One" %}\n {% blocktranslate count n=2 %}a{% plural %}many\
{% endblocktranslate %}{% translate "Roll" context "heading" %}"""
    rules = """
def check(rows):
    "Not this docstring."
    if not rows:
        raise ValueError("for programmers only")
    raise InputError("it has %(rows)s", rows=plural_phrase("a row", "rows", len(rows)))
"""
    in_rules = [("it has %(rows)s", None), (("a row", "rows"), None)]
    for name, source, expected in [
        ("playground/a.py", calls, both),
        ("static/a.js", f"`${{{calls.replace(';', '+')}}}`", both),
        ("templates/a.html", template, both),
        ("games/a.py", rules, in_rules),
        ("playground/b.py", 'Refusal("code", "Why")', [("Why", None)]),
        ("playground/cli/a.py", 'InputError("for the terminal")', []),
    ]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(source)
        found = [each for domain in catalogs.extract(tmp_path).values() for each in domain]
        assert [(each.id, each.context) for each in found if each.id] == expected
        (tmp_path / name).unlink()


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
