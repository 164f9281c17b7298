"""Splits a sheet at its headings, since a report may have several sections."""

import itertools
import re
from dataclasses import dataclass, field

from playground.classroom.rosters import cells
from playground.classroom.rosters.files import Row, Sheet
from playground.classroom.rosters.headings import Kind, heads_names, is_heading, kind_of

_PLAIN_HEADINGS = {Kind.IDENTITY, Kind.ID, Kind.EVENT, Kind.ROLE, Kind.CLASS, Kind.GROUP}


@dataclass
class Table:
    sheet: Sheet
    heading: Row | None = None
    section: str = ""
    rows: list[Row] = field(default_factory=list)
    """Below the heading, with any titles and repeated headings between the students."""
    above: list[Row] = field(default_factory=list)

    @property
    def title(self) -> str:
        return ": ".join(filter(None, [self.sheet.title, self.section]))

    @property
    def width(self) -> int:
        rows = [self.heading, *self.rows] if self.heading else self.rows
        return max((len(row.cells) for row in rows), default=0)

    @property
    def is_log(self) -> bool:
        return bool(self.columns_of(Kind.EVENT))

    def label(self, column: int) -> str:
        return self.heading.at(column) if self.heading else ""

    def columns_of(self, *kinds: Kind) -> list[int]:
        """In the order of the kinds, and then from the left."""
        found = list(map(kind_of, self.heading.cells if self.heading else ()))
        return [at for kind in kinds for at, each in enumerate(found) if each == kind]

    def blocks(self) -> list[range]:
        """The columns of lists that stand side by side under the same headings, if any do."""
        labels = [cell.casefold() for cell in self.heading.cells] if self.heading else []
        for label in dict.fromkeys(filter(None, labels)):
            starts = [at for at, each in enumerate(labels) if each == label]
            blocks = list(itertools.starmap(range, itertools.pairwise([*starts, len(labels)])))
            names = {tuple(filter(heads_names, labels[each.start : each.stop])) for each in blocks}
            if len(blocks) > 1 and len(names) == 1 and all(names):
                return blocks
        return []

    def repeats_heading(self, row: Row) -> bool:
        return self.heading is not None and row.cells == self.heading.cells


def tables_in(sheet: Sheet) -> list[Table]:
    tables = [table := Table(sheet)]
    for row in sheet.rows:
        if table.repeats_heading(row) or not _starts_table(row, table):
            table.rows.append(row)
        elif table.heading is None:
            tables[0] = table = Table(sheet, row, _title_in(table.rows), above=table.rows)
        else:
            above = [table.rows.pop()] if _ends_with_title(table) else []
            tables.append(table := Table(sheet, row, _title_in(above), above=above))
    if table.heading is None:
        _find_unknown_heading(table)
    return tables


def _starts_table(row: Row, table: Table) -> bool:
    if not is_heading(row.cells):
        return False
    if set(map(kind_of, row.filled)) - {None, Kind.PERSON, Kind.NUMBER, Kind.OTHER}:
        return True
    # "Student" alone is a heading only at the top, and otherwise somebody's role or surname.
    width = len(row.filled)
    if width == 1:
        return table.heading is None and all(
            cells.is_title(each.filled[0]) for each in table.rows[:9]
        )
    return table.heading is None and all(len(each.filled) < width for each in table.rows[:9])


def _title_in(rows: list[Row]) -> str:
    return rows[-1].filled[0] if rows and len(rows[-1].filled) == 1 else ""


def _ends_with_title(table: Table) -> bool:
    if not (last := _title_in(table.rows)) or table.heading is None:
        return False
    return len(table.heading.filled) > 1 or cells.is_title(last)


def _find_unknown_heading(table: Table) -> None:
    """A first row of words is a heading if it knows such words, or has numbers below it."""
    wide = [row for row in table.rows if len(row.filled) > 1]
    if len(wide) < 2 or any(re.search(r"@|^[\d\W]+$", cell) for cell in wide[0].filled):
        return
    first, *below = wide

    def heads_data(column: int) -> bool:
        values = [row.at(column) for row in below if row.at(column)]
        is_word = cells.looks_like_name(first.at(column))
        return is_word and len(values) > 1 and not any(map(cells.has_letters, values))

    known = any(kind_of(cell) in _PLAIN_HEADINGS for cell in first.filled)
    if (known and all(map(cells.has_letters, first.filled))) or any(
        map(heads_data, range(len(first.cells)))
    ):
        at = table.rows.index(first)
        table.heading, table.above, table.rows = first, table.rows[:at], table.rows[at + 1 :]
