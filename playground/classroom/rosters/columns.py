"""Finds the columns that hold the names: by their headings, or else by their contents."""

import enum
import re
from collections.abc import Callable
from typing import NamedTuple

from playground.classroom.rosters import cells
from playground.classroom.rosters.files import Row
from playground.classroom.rosters.headings import Kind
from playground.classroom.rosters.tables import Table

_SAMPLE_ROWS = 100


class Use(enum.StrEnum):
    """Several columns of given names or surnames are joined. Each full name is a student."""

    GIVEN = "given"
    SURNAME = "surname"
    FULL = "full"
    CLASS = "class"


NAME_USES = (Use.GIVEN, Use.SURNAME, Use.FULL)


class Order(enum.StrEnum):
    """How names are written, where no heading says."""

    GIVEN_FIRST = "given-first"
    SURNAME_FIRST = "surname-first"


class Basis(enum.Enum):
    """How sure the choice of columns is."""

    CLEAR = enum.auto()
    ORDER_UNKNOWN = enum.auto()
    UNCLEAR = enum.auto()


class Layout(NamedTuple):
    uses: dict[int, Use]
    """Columns of one use are joined in this order."""
    basis: Basis = Basis.CLEAR

    def columns(self, *uses: Use) -> list[int]:
        return [column for column, use in self.uses.items() if use in uses]

    def in_order(self, order: Order) -> "Layout":
        """Says which of two columns is the given name."""
        if len(halves := self.columns(Use.GIVEN, Use.SURNAME)) != 2:
            return self
        given, surname = sorted(halves, reverse=order == Order.SURNAME_FIRST)
        basis = Basis.CLEAR if self.basis == Basis.ORDER_UNKNOWN else self.basis
        return Layout(self.uses | {given: Use.GIVEN, surname: Use.SURNAME}, basis)


def find_layout(table: Table) -> Layout:
    rows = sample_rows(table)
    layout = _by_headings(table, rows) or _by_contents(table, rows)
    classes = table.columns_of(Kind.CLASS, Kind.GROUP)
    if table.heading is None:
        classes = [
            at for at in range(table.width) if _mostly(_values(rows, at), cells.is_group_title)
        ]
    usable = [at for at in classes if at not in layout.uses and _values(rows, at)]
    layout = layout._replace(uses=layout.uses | dict.fromkeys(usable[:1], Use.CLASS))
    return _with_twins(table, layout, rows)


def _with_twins(table: Table, layout: Layout, rows: list[Row]) -> Layout:
    """Repeated headings are a second list's if each list is numbered, and else maybe parents'."""
    twins = {
        at: use
        for first, use in layout.uses.items()
        for at in range(table.width)
        if at not in layout.uses and table.label(at) and _values(rows, at)
        if table.label(at).casefold() == table.label(first).casefold()
    }
    if set(twins.values()).isdisjoint(NAME_USES):
        return layout
    blocks, numbers = table.blocks(), table.columns_of(Kind.NUMBER)
    if blocks and all(each.start in numbers for each in blocks):
        return layout._replace(uses=layout.uses | twins)
    return layout._replace(basis=Basis.UNCLEAR)


def sample_rows(table: Table) -> list[Row]:
    """Rows that are likely to be students'."""

    def is_aside(row: Row) -> bool:
        first = row.filled[0]
        is_title = cells.is_title(cells.bare_name(first)) and len(row.filled) == 1
        is_title = is_title or all(map(cells.is_subheading, row.filled))
        return is_title or first.endswith(":") or cells.is_summary(first)

    rows = [row for row in table.rows[:_SAMPLE_ROWS] if not table.repeats_heading(row)]
    rows = [row for row in rows if not is_aside(row)]
    wide = [row for row in rows if len(row.filled) > 1]
    return wide if 2 * len(wide) >= len(rows) else rows


def _values(rows: list[Row], column: int) -> list[str]:
    filled = filter(None, (row.at(column) for row in rows))
    return [cells.name_and_remarks(cell)[0] or cell for cell in filled]


def _mostly(values: list[str], test: Callable[[str], object]) -> bool:
    return 2 * sum(map(bool, map(test, values))) > len(values)


def _by_headings(table: Table, rows: list[Row]) -> Layout | None:
    def holding_names(*kinds: Kind) -> list[int]:
        columns = table.columns_of(*kinds)
        return [at for at in columns if any(map(cells.has_letters, _values(rows, at)))]

    given = _given_column(holding_names(Kind.CALLED, Kind.GIVEN), rows)
    surname = holding_names(Kind.SURNAME)[:1]
    whole = holding_names(Kind.FULL, Kind.SURNAME_FIRST, Kind.NAME, Kind.PERSON)
    if whole and not (given and surname):
        half = given or surname
        if not half or _contains(rows, whole[0], half[0]):
            return Layout({whole[0]: Use.FULL})
        given, surname = given or whole[:1], surname or whole[:1]
    if given and surname:
        surname = holding_names(Kind.PARTICLE)[:1] + surname
        return Layout(dict.fromkeys(given, Use.GIVEN) | dict.fromkeys(surname, Use.SURNAME))
    if not (half := given or surname):
        return None
    # The other half may stand beside it, under a heading that we do not know.
    beside = {half[0] - 1, half[0] + 1} - set(table.columns_of(*Kind))
    is_unclear = beside & set(_name_like(table, rows))
    return Layout({half[0]: Use.FULL}, Basis.UNCLEAR if is_unclear else Basis.CLEAR)


def _given_column(columns: list[int], rows: list[Row]) -> list[int]:
    """The first of the fullest, since a preferred name is often set for only a few."""
    return sorted(columns, key=lambda at: -len(_values(rows, at)))[:1]


def _contains(rows: list[Row], whole: int, part: int) -> bool:
    pairs = [(row.at(whole), row.at(part)) for row in rows if row.at(part)]
    hits = sum(bool(re.search(rf"\b{re.escape(half)}\b", name)) for name, half in pairs)
    return 2 * hits > len(pairs)


def _by_contents(table: Table, rows: list[Row]) -> Layout:
    found = _name_like(table, rows)
    if not found:
        lettered = (
            at for at in range(table.width) if _mostly(_values(rows, at), cells.has_letters)
        )
        layout = Layout({next(lettered, 0): Use.FULL})
    elif table.sheet.separator == ", " and (len(found) > 2 or table.width == len(found)):
        layout = _in_prose(found, rows)
    else:
        layout = _in_columns(found, rows)
    lines = [row.at(at) for at in layout.columns(Use.FULL) for row in rows]
    if layout.basis == Basis.CLEAR and _mostly(lines, cells.is_register_line):
        layout = layout._replace(basis=Basis.ORDER_UNKNOWN)
    return layout._replace(basis=Basis.UNCLEAR) if table.heading else layout


def _in_prose(found: list[int], rows: list[Row]) -> Layout:
    """Either "Quast, Ida", or names one after another."""
    if len(found) > 2:
        is_even = len({len(row.filled) for row in rows}) == 1
        return Layout(dict.fromkeys(found, Use.FULL), Basis.UNCLEAR if is_even else Basis.CLEAR)
    if len(found) == 1:
        return Layout({found[0]: Use.FULL})
    pairs = [row for row in rows if all(map(row.at, found))]
    whole = [row for row in pairs if _all_spaced([row], found)]
    two = [row for row in whole if not cells.starts_with_particle(_values([row], found[0])[0])]
    if two and two == pairs:
        return Layout(dict.fromkeys(found, Use.FULL), Basis.UNCLEAR)
    basis = Basis.UNCLEAR if whole == pairs or 2 * len(two) >= len(pairs) else Basis.CLEAR
    return Layout({found[1]: Use.GIVEN, found[0]: Use.SURNAME}, basis)


def _in_columns(found: list[int], rows: list[Row]) -> Layout:
    first, names = found[0], _values(rows, found[0])
    is_apart = first + 1 not in found and _mostly(names, lambda name: " " in name)
    if len(found) == 1 or is_apart or _mostly(names, cells.split_at_comma):
        has_more = any(_mostly(_values(rows, at), lambda name: " " in name) for at in found[1:])
        return Layout({first: Use.FULL}, Basis.UNCLEAR if has_more else Basis.CLEAR)
    if _all_spaced(rows, found[:2]) and not any(map(cells.starts_with_particle, names)):
        return Layout({first: Use.FULL}, Basis.UNCLEAR)
    basis = Basis.UNCLEAR if len(found) > 2 else Basis.ORDER_UNKNOWN
    return Layout({first: Use.GIVEN, found[1]: Use.SURNAME}, basis)


def _all_spaced(rows: list[Row], columns: list[int]) -> bool:
    return all(" " in name for at in columns for name in _values(rows, at))


def _name_like(table: Table, rows: list[Row]) -> list[int]:
    def is_varied(values: list[str]) -> bool:
        """Not a course, a town or a teacher, which many rows share."""
        return len(values) < 3 or len(set(values)) > (1 if len(values) < 6 else 2)

    def is_login(text: str) -> bool:
        return " " not in text and (text.islower() or bool(re.search(r"\w\w[a-z][A-Z]", text)))

    others = set(table.columns_of(*Kind)) - set(table.columns_of(Kind.NAME, Kind.PERSON))
    columns = {at: _values(rows, at) for at in range(table.width) if at not in others}
    found = [at for at, values in columns.items() if _mostly(values, cells.looks_like_name)]
    found = [at for at in found if is_varied(columns[at])] or found
    return [at for at in found if not _mostly(columns[at], is_login)] or found
