"""Keeps the .po files in step with the sources, and says what they lack."""

import difflib
import io
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file, extract_python
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize, to_locale

from playground.common.languages.choosing import SEPARATE_FOLDERS
from playground.common.languages.compiling import SOURCES
from playground.common.modules import with_imports

KEYWORDS: dict[str, Any] = {
    **DEFAULT_KEYWORDS,
    **{f"{name}_lazy": places for name, places in DEFAULT_KEYWORDS.items()},
    "gettext_noop": None,
    "Phrase": None,
    "plural_phrase": (1, 2),
    "Refusal": (2,),
}
"""The calls that mark a text, and which of their arguments hold it if not the first."""

ERRORS = (
    "InputError",
    "MalformedAction",
    "IllegalAction",
    "InvalidSettings",
    "ShapeError",
    "ReplayError",
)
"""These mark a text too, except in the files whose errors reach only the terminal."""

_TERMINAL = re.compile(
    r"playground/(cli|bench|server|ops|contest|storage|cluster"
    r"|common/(databases|environment|network|paths)|visitors/keys|jobs/worker|bots/functions)\b"
)
_PLACEHOLDER = re.compile(r"%(?:\((\w+)\))?([sd%])")
_LATE_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)(?!\.[A-Z])')
_MARKUP = re.compile(r"</?\w+[^<>]*>")


def extract(root: Path) -> dict[str, Catalog]:
    """The texts of a clone, by domain: `django` for the server, and `djangojs` for scripts.

    Every page loads `djangojs`, so the texts that only one of SEPARATE_FOLDERS needs stand apart.
    """
    domains = {"django": Catalog(), "djangojs": Catalog()}
    sources: list[tuple[str, str, Any]] = [
        ("django", "templates/**/*.html", _extract_template),
        ("django", "playground/**/*.py", "python"),
        ("django", "games/**/*.py", "python"),
        ("django", "agents/**/*.py", "python"),
        ("djangojs", "static/**/*.js", "javascript"),
    ]
    options = {"jsx": False, "parse_template_string": True}
    for domain, pattern, method in sources:
        for path in sorted(root.glob(pattern)):
            name = path.relative_to(root).as_posix()
            found = extract_from_file(method, path, keywords_for(name), options=options)
            for line, text, _comments, context in found:
                domains[domain].add(text, locations=[(name, line)], context=context)
    for part, scripts in own_scripts(root / "static").items():
        separate = domains[f"{part}js"] = Catalog()
        for each in list(domains["djangojs"]):
            if each.id and all(
                name.removeprefix("static/") in scripts for name, _ in each.locations
            ):
                domains["djangojs"].delete(each.id, each.context)
                separate.add(each.id, locations=each.locations, context=each.context)
    return domains


def own_scripts(static: Path) -> dict[str, set[str]]:
    """Of each separate folder, the scripts that no script of every page's catalog imports."""
    scripts = {path.relative_to(static).as_posix() for path in static.rglob("*.js")}
    inside = {
        part: {name for name in scripts if name.startswith(folder)}
        for part, folder in SEPARATE_FOLDERS.items()
    }
    outside = scripts.difference(*inside.values())
    late = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
        for name in outside
        for relative in _LATE_IMPORT.findall((static / name).read_text("utf-8"))
    }
    shared = with_imports(*sorted(outside | (late & scripts)), static=static)
    return {part: names.difference(shared) for part, names in inside.items()}


def keywords_for(file: str) -> dict[str, Any]:
    return KEYWORDS if _TERMINAL.match(file) else KEYWORDS | dict.fromkeys(ERRORS)


def _extract_template(file: IO[bytes], *arguments: Any, **options: Any) -> Iterator[Any]:
    """Django rewrites a template as calls of gettext, which are Python but for their indents."""
    lines = templatize(file.read().decode()).splitlines()
    source = "\n".join(map(str.lstrip, lines))
    return extract_python(io.BytesIO(source.encode()), *arguments, **options)


def catalog_paths(domain: str) -> list[Path]:
    languages = [code for code, _name in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
    return [SOURCES / to_locale(code) / "LC_MESSAGES" / f"{domain}.po" for code in languages]


def read(path: Path) -> Catalog:
    if not path.exists():
        return Catalog(path.parents[1].name, fuzzy=False, project="Playground", header_comment="")
    with path.open("rb") as source:
        return read_po(source, abort_invalid=True)


def update(path: Path, extracted: Catalog) -> None:
    """Adds new messages and drops unused ones. A reworded one is offered its old translation."""
    catalog = read(path)
    # Babel's own matching also offers texts that are still in use, and takes a minute.
    unused = {
        each.id: each.string for each in _lacking(catalog, extracted) if not each.pluralizable
    }
    for new in _lacking(extracted, catalog):
        if isinstance(new.id, str):
            for old in difflib.get_close_matches(new.id, list(map(str, unused)), 1, 0.75):
                catalog.add(new.id, unused[old], flags=["fuzzy"], context=new.context)
    catalog.update(extracted, no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    # Sorted and without places, so that moving code changes no catalog.
    with path.open("wb") as target:
        write_po(target, catalog, width=0, no_location=True, sort_output=True, ignore_obsolete=True)


def faults(catalog: Catalog, extracted: Catalog) -> Iterator[str]:
    """One line for each message that is missing, unused, fuzzy or badly translated."""
    for each in extracted:
        if each.id and (fault := _fault(catalog.get(each.id, each.context), each)):
            yield f"{fault}: {_forms(each.id)[0]!r} ({each.locations[0][0]})"
    for each in [*_lacking(catalog, extracted), *catalog.obsolete.values()]:
        yield f"unused: {_forms(each.id)[0]!r}"


def _lacking(these: Catalog, those: Catalog) -> list[Message]:
    return [each for each in these if each.id and not those.get(each.id, each.context)]


def _fault(entry: Message | None, source: Message) -> str:
    english = _forms(source.id)
    if entry is None or _forms(entry.id) != english:
        return "missing"
    forms = _forms(entry.string)
    if not all(forms):
        return "untranslated"
    if entry.fuzzy:
        return "fuzzy"
    # A singular may spell its number out, as in "one game".
    allowed = list(map(_fixed_parts, english))
    if _fixed_parts(forms[-1]) != allowed[-1] or _fixed_parts(forms[0]) not in allowed:
        return "placeholders or tags differ"
    return ""


def _fixed_parts(text: str) -> tuple[list[str], set[str], list[str], bool]:
    """Placeholders in order, those with names, tags, and whether `%` could fill the text."""
    placeholders = [each for each in _PLACEHOLDER.finditer(text) if each[2] != "%"]
    return (
        [each[0] for each in placeholders if not each[1]],
        {each[0] for each in placeholders if each[1]},
        sorted(_MARKUP.findall(text)),
        "%" not in _PLACEHOLDER.sub("", text),
    )


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)
