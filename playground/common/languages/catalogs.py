"""Keeps the .po files in step with the sources, and says what they lack."""

import difflib
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import to_locale

from playground.common.languages.compiling import SOURCES
from playground.common.languages.extraction import Messages
from playground.common.languages.extraction.found import Found
from playground.common.languages.retelling import PLACEHOLDER

_MARKUP = re.compile(r"</?\w+[^<>]*>")


def catalog_paths(domain: str) -> list[Path]:
    languages = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
    return [SOURCES / to_locale(code) / "LC_MESSAGES" / f"{domain}.po" for code in languages]


def read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(path.parents[1].name, fuzzy=False, project="Playground", header_comment="")
    with path.open("rb") as source:
        return read_po(source, abort_invalid=True)


def update(path: Path, messages: Messages) -> None:
    """Adds new messages and drops unused ones. A reworded one is offered its old translation."""
    template = Catalog()
    for found, files in messages.items():
        key = (found.text, found.plural) if found.plural else found.text
        places = [(name, 0) for name in files[:3]]  # Line numbers are not written.
        template.add(key, locations=places, context=found.context)
    catalog = read(path)
    _offer_old_translations(catalog, template)
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as target:
        write_po(target, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def _offer_old_translations(catalog: Catalog, template: Catalog) -> None:
    """Babel's own matching also offers texts that are still in use, and takes a minute."""

    def lacking(these: Catalog, those: Catalog) -> list[Message]:
        return [each for each in these if each.id and not those.get(each.id, each.context)]

    unused = {each.id: each.string for each in lacking(catalog, template) if not each.pluralizable}
    for new in lacking(template, catalog):
        if isinstance(new.id, str):
            for old in difflib.get_close_matches(new.id, list(map(str, unused)), 1, 0.75):
                catalog.add(new.id, unused[old], flags=["fuzzy"], context=new.context)


def faults(catalog: Catalog, messages: Messages) -> Iterator[str]:
    """One line for each message that is missing, unused, fuzzy or badly translated."""
    entries = {_found(each): each for each in catalog if each.id}
    for found, files in messages.items():
        if fault := _fault(entries.get(found), found):
            yield f"{fault}: {found.text!r} ({files[0]})"
    for found in [*entries, *map(_found, catalog.obsolete.values())]:
        if found not in messages:
            yield f"unused: {found.text!r}"


def _fault(entry: Message | None, found: Found) -> str:
    if entry is None:
        return "missing"
    forms = _forms(entry.string)
    if not all(forms):
        return "untranslated"
    if entry.fuzzy:
        return "fuzzy"
    # A singular may spell its number out, as in "one game".
    allowed = [_fixed_parts(each) for each in (found.plural or found.text, found.text)]
    if _fixed_parts(forms[-1]) != allowed[0] or _fixed_parts(forms[0]) not in allowed:
        return "placeholders or tags differ"
    return ""


def _fixed_parts(text: str) -> tuple[list[str], set[str], list[str], bool]:
    """Placeholders in order, those with names, tags, and whether `%` could fill the text."""
    placeholders = [each for each in PLACEHOLDER.finditer(text) if each[2] != "%"]
    return (
        [each[0] for each in placeholders if not each[1]],
        {each[0] for each in placeholders if each[1]},
        sorted(_MARKUP.findall(text)),
        "%" not in PLACEHOLDER.sub("", text),
    )


def _found(entry: Message) -> Found:
    text, *plural = _forms(entry.id)
    return Found(text, plural[0] if plural else None, entry.context)


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)
