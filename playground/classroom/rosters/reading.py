"""Reads a class list as the teacher has chosen, and says what the file leaves open."""

import enum
import re
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from games.core import InputError
from games.core.errors import quoted
from games.core.phrases import Phrase
from playground.classroom.rosters.columns import NAME_USES, Basis, Layout, Order, Use, find_layout
from playground.classroom.rosters.files import check_rows, read_file
from playground.classroom.rosters.headings import Kind
from playground.classroom.rosters.identifiers import identifying_columns, read_identifiers
from playground.classroom.rosters.people import People, Repeats, find_people
from playground.classroom.rosters.students import NameRow, Reason, find_order, read_entries
from playground.classroom.rosters.tables import Table, tables_in

NO_NAMES = Phrase("No names were found. Put one on each line.")
_NO_TABLE = Phrase("The file has no list %s.")
_NO_COLUMN = Phrase("The list has no column %s.")


class Doubt(enum.StrEnum):
    """What the file does not say. A choice settles each."""

    TABLE = Phrase("The file holds several lists.")
    COLUMNS = Phrase("The file does not say which columns hold the students’ names.")
    ORDER = Phrase("The file does not say which column is the given name.")
    CLASS = Phrase("The list holds several classes or groups.")
    REPEATS = Phrase("A name stands on several rows, and no ID says if it is one person.")


@dataclass(frozen=True)
class Choices:
    """What is left empty is found from the file."""

    table: str | None = None
    """Its title, or its number from 1."""
    columns: dict[str, Use | None] = field(default_factory=dict)
    """By heading, or by number from 1."""
    order: Order | None = None
    classes: tuple[str, ...] = ()
    repeats: Repeats | None = None
    encoding: str | None = None
    keep: str | None = None
    """The identifying column, by heading or number. Without it only names are read."""


class Candidate(NamedTuple):
    """A table with the names that it gives by itself."""

    table: Table
    names: frozenset[str]


@dataclass(frozen=True)
class Reading:
    choices: Choices
    candidates: list[Candidate]
    table: Table
    layout: Layout
    classes: dict[str, int]
    """All that the table has, each with its number of students."""
    repeats: Repeats
    repeated: list[str]
    """The names for which `repeats` decided."""
    code_page: str | None
    entries: list[NameRow]
    doubts: list[Doubt]
    identifying: list[int]
    """The columns that could be kept."""
    kept: int | None

    @property
    def students(self) -> list[NameRow]:
        return [entry for entry in self.entries if not entry.left_out]

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.students]

    @property
    def left_out(self) -> dict[Reason, list[NameRow]]:
        found = {why: [each for each in self.entries if each.left_out == why] for why in Reason}
        return {why: entries for why, entries in found.items() if entries}

    def examples(self) -> dict[Order, str]:
        """One student's name as each order would give it. Empty if headings settle the order."""
        first = next((entry for entry in self.students if " " in entry.name), None)
        if first is None or (self.table.heading and not self.layout.columns(Use.FULL)):
            return {}
        alone = replace(self.table, rows=[first.row], above=[])
        return {
            order: read_entries(alone, self.layout.in_order(order), order)[0].name
            for order in Order
        }


def read_roster(data: bytes, choices: Choices | None = None) -> Reading:
    """Raises InputError. It may find no names, where other choices would."""
    choices = choices or Choices()
    contents = read_file(data, choices.encoding)
    tables = [table for sheet in contents.sheets for table in tables_in(sheet) if table.rows]
    if len(contents.sheets) == 1:
        check_rows(len(contents.sheets[0].rows))
    if not tables:
        raise InputError(NO_NAMES)
    candidates = _candidates(tables)
    table, names = _chosen_table(candidates, choices.table)
    check_rows(len(table.sheet.rows))
    layout = _chosen_layout(table, choices.columns)
    if choices.order and table.heading is None:
        layout = layout.in_order(choices.order)
    order = choices.order or find_order(table, layout)
    entries = read_entries(table, layout, order)
    identifying = identifying_columns(table, layout, entries)
    kept = _kept_column(table, identifying, choices.keep) if choices.keep else None
    if kept is not None:
        read_identifiers(table, kept, entries)
    people = find_people([each for each in entries if not each.left_out], table, choices.repeats)
    classes = _keep_classes(people, choices.classes)
    repeated = _keep_each_once(people)
    holds = {
        Doubt.TABLE: not choices.table and any(each.names - names for each in candidates),
        Doubt.COLUMNS: layout.basis == Basis.UNCLEAR,
        Doubt.ORDER: layout.basis == Basis.ORDER_UNKNOWN and not order,
        Doubt.CLASS: not choices.classes and len(classes) > 1,
        Doubt.REPEATS: bool(repeated) and not (choices.repeats or table.is_log),
    }
    doubts = [doubt for doubt in Doubt if holds[doubt]]
    return Reading(
        choices,
        candidates,
        table,
        layout,
        classes,
        people.assumed,
        repeated,
        contents.code_page,
        entries,
        doubts,
        identifying,
        kept,
    )


def _candidates(tables: list[Table]) -> list[Candidate]:
    found = []
    for table in tables:
        layout = find_layout(table)
        entries = read_entries(table, layout, find_order(table, layout))
        names = frozenset(each.name for each in entries if not each.left_out)
        # A report's summary has one row of figures below its headings.
        is_summary = layout.basis == Basis.UNCLEAR and len(names) == 1 and len(tables) > 1
        if names and not is_summary:
            found.append(Candidate(table, names))
    return found or [Candidate(tables[0], frozenset())]


def _chosen_table(candidates: list[Candidate], wanted: str | None) -> Candidate:
    """By default the longest on the sheet that was open, unless that is a cover."""
    if wanted:
        return candidates[_position(wanted, [each.table.title for each in candidates], _NO_TABLE)]

    def rank(each: Candidate) -> tuple[bool, bool, int]:
        is_list = each.table.heading is not None or len(each.names) > 4
        is_open = is_list and each.table.sheet.is_open
        return is_open, is_list, len(each.names)

    return max(candidates, key=rank)


def _chosen_layout(table: Table, wanted: dict[str, Use | None]) -> Layout:
    """Chosen columns replace those that were found for the names, or for the class."""
    found = find_layout(table)
    labels = [table.label(at) for at in range(table.width)]
    chosen = {_position(name, labels, _NO_COLUMN): use for name, use in wanted.items()}
    replaced = set(chosen.values())
    if has_names := not replaced.isdisjoint(NAME_USES):
        replaced.update(NAME_USES)
    uses = {at: use for at, use in found.uses.items() if use not in replaced and at not in chosen}
    particles = table.columns_of(Kind.PARTICLE)
    for at in sorted(chosen, key=lambda at: at not in particles):
        if use := chosen[at]:
            uses[at] = use
    return Layout(uses, Basis.CLEAR if has_names else found.basis)


def _kept_column(table: Table, identifying: list[int], wanted: str) -> int:
    column = _position(wanted, [table.label(at) for at in range(table.width)], _NO_COLUMN)
    if column not in identifying:
        raise InputError("Column %s does not hold the students’ IDs.", quoted(wanted))
    return column


def _position(wanted: str, labels: list[str], objection: str) -> int:
    if re.fullmatch(r"[0-9]{1,4}", wanted) and 0 < int(wanted) <= len(labels):
        return int(wanted) - 1
    folded = [label.casefold() for label in labels]
    if wanted.casefold() not in folded:
        raise InputError(objection, quoted(wanted))
    return folded.index(wanted.casefold())


def _keep_classes(people: People, wanted: tuple[str, ...]) -> dict[str, int]:
    members: dict[str, set[NameRow]] = {}
    for entry, person in people.first.items():
        for name in entry.classes:
            members.setdefault(name, set()).add(person)
        if wanted and set(wanted).isdisjoint(entry.classes):
            entry.left_out = Reason.OTHER_CLASS
    for name in wanted:
        if name not in members:
            raise InputError("The list has no class %s.", quoted(name))
    return {name: len(members[name]) for name in sorted(members, key=_natural)}


def _keep_each_once(people: People) -> list[str]:
    """Gives the names for which that rests on an assumption."""
    kept = [entry for entry in people.first if not entry.left_out]
    seen: dict[NameRow, NameRow] = {}
    for entry in kept:
        if (first := seen.setdefault(people.first[entry], entry)) is not entry:
            entry.left_out = Reason.REPEATED
            first.identifier = first.identifier or entry.identifier
    names = {entry.written.casefold(): entry.name for entry in reversed(kept)}
    counts = Counter(entry.written.casefold() for entry in kept if entry in people.undecided)
    return [names[name] for name, count in counts.items() if count > 1]


def _natural(name: str) -> list[str]:
    """Sorts 9b before 10a."""
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
