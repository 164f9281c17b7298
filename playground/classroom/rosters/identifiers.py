"""The columns that tell students apart, such as a number or an address. A host may keep one."""

import re

from playground.classroom.rosters.columns import Layout
from playground.classroom.rosters.headings import Kind, kind_of
from playground.classroom.rosters.students import NameRow
from playground.classroom.rosters.tables import Table
from playground.common.names import MAX_IDENTIFIER, printable

# Exports must write an ID exactly as it is, so it can start no formula and end no cell.
_IDENTIFIER = re.compile(r"[\w#][\w .@+'/#:=&~-]*")
_DATE_OR_DECIMAL = re.compile(r"\d{1,4}([./-])\d\d?\1\d{1,4}\b.*|\d+\.\d\d?|\d\.\d+E\+\d+")
_NO_VALUE = ("anonymous", "anonym", "n/a")
_HEADS_IDS = (Kind.IDENTITY, Kind.ID, Kind.NAME)
_MAY_HEAD_IDS = (None, Kind.NUMBER)


def is_identifier(text: str) -> bool:
    return len(text) <= MAX_IDENTIFIER and bool(_IDENTIFIER.fullmatch(text))


def identifying_columns(table: Table, layout: Layout, entries: list[NameRow]) -> list[int]:
    """Those in which most students have a value of their own. Never birthdays or passwords."""
    students = [each for each in entries if not each.left_out]
    names = {each.written.casefold() for each in students}

    def identifies(column: int) -> bool:
        kind, twins = kind_of(table.label(column)), _twins(table, column)
        if column in layout.uses or column != twins[0] or kind not in _HEADS_IDS + _MAY_HEAD_IDS:
            return False
        values = {_value(each, twins).casefold() for each in students}
        if kind in _MAY_HEAD_IDS:  # Not a row's number, a score or a remark.
            values = {each for each in values if re.fullmatch(r"(?=.*[\d@])\S{3,}", each)}
        return 2 * len(values - {""}) > len(names)

    return list(filter(identifies, range(table.width)))


def read_identifiers(table: Table, column: int, entries: list[NameRow]) -> None:
    twins = _twins(table, column)
    for entry in entries:
        entry.identifier = _value(entry, twins)


def _twins(table: Table, column: int) -> list[int]:
    """Lists side by side have the column once each."""
    label = table.label(column).casefold()
    same = [at for at in range(table.width) if label and table.label(at).casefold() == label]
    return same if len(same) > 1 and table.blocks() else [column]


def _value(entry: NameRow, columns: list[int]) -> str:
    # A leading apostrophe only tells a spreadsheet to keep the zeros.
    text = printable(next(filter(None, map(entry.row.at, columns)), "")).removeprefix("'")
    is_other = text.casefold() in _NO_VALUE or _DATE_OR_DECIMAL.fullmatch(text)
    return text if is_identifier(text) and not is_other else ""
