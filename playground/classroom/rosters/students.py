"""Decides for each row of a table whose name it holds, or why it is left out."""

import contextlib
import enum
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from games.core.phrases import Phrase
from playground.classroom.rosters import cells
from playground.classroom.rosters.columns import NAME_USES, Layout, Order, Use, sample_rows
from playground.classroom.rosters.files import Row
from playground.classroom.rosters.headings import Kind, kind_of
from playground.classroom.rosters.tables import Table
from playground.common.names import UNSEEN, printable

_STAFF = re.compile(
    r"(?i)(co-?|mit)?(organi[sz]er|organisator(in)?)|(non-editing |editing)?teacher|instructor|ta"
    r"|teaching assistant|observer|designer|manager|owner|besitzer|staff|parent|guardian|eltern"
    r"|admin(istrator)?|lehrer\W?(in)?|lehrkraft|trainer\W?(in)?|dozent\W?(in)?|lærer"
)
_GONE = re.compile(
    r"(?i)inactive|suspended|archived|deleted|dropped|withdrawn|inaktiv|deaktiviert|gelöscht"
    r"|abgänger|abgemeldet"
)
_DATE_FORMATS = ("%d.%m.%Y", "%d.%m.%y", "%Y-%m-%d", "%Y%m%d", "%Y/%m/%d", "%d-%m-%Y")
_SLASHES = (("%d/%m/%Y", "%d/%m/%y"), ("%m/%d/%Y", "%m/%d/%y"))


class Reason(enum.StrEnum):
    TITLE = Phrase("A title or a note")
    SUMMARY = Phrase("A total or a label")
    NO_NAME = Phrase("No name")
    TEST = Phrase("A test account")
    STAFF = Phrase("Not a student")
    GONE = Phrase("No longer enrolled")
    REPEATED = Phrase("The same person again")
    OTHER_CLASS = Phrase("In another class")


@dataclass(eq=False)
class NameRow:
    row: Row
    written: str
    """The name at full length, or the row's first text if it has none."""
    classes: tuple[str, ...] = ()
    left_out: Reason | None = None
    remark: str = ""
    """What the row says beside the name, for the teacher to judge."""
    identifier: str = ""
    """Only if the teacher keeps a column of them."""

    @property
    def name(self) -> str:
        return cells.fitted(self.written)


def find_order(table: Table, layout: Layout) -> Order | None:
    """None if only a comma in a name can tell."""
    if not (full := layout.columns(Use.FULL)):
        return None
    names = [cells.bare_name(row.at(full[0])) for row in sample_rows(table)]
    says_so = kind_of(table.label(full[0])) == Kind.SURNAME_FIRST
    shows_so = 2 * sum(map(cells.starts_with_capitals, names)) > len(names)
    return Order.SURNAME_FIRST if says_so or shows_so else None


def read_entries(table: Table, layout: Layout, order: Order | None) -> list[NameRow]:
    above = [NameRow(row, printable(row.filled[0]), (), Reason.TITLE) for row in table.above]
    entries = list(_Reader(table, layout, order).entries())
    # A list of nothing but teachers is that of a course for them.
    if all(entry.left_out for entry in entries):
        for entry in entries:
            if entry.left_out == Reason.STAFF:
                entry.left_out = None
    _leave_out_leavers(table, [entry for entry in entries if not entry.left_out])
    return above + entries


def _leave_out_leavers(table: Table, students: list[NameRow]) -> None:
    if not (columns := table.columns_of(Kind.EXIT)):
        return
    dates = [next(filter(None, map(entry.row.at, columns)), "") for entry in students]
    gone, unclear = _find_leavers(dates)
    for entry, text in zip(students, dates, strict=True):
        if text in gone:
            entry.left_out = Reason.GONE
        elif text in unclear:
            entry.remark = printable(f"{table.label(columns[0])} {text} {entry.remark}")


def _subheadings(table: Table) -> set[int]:
    """The rows of single words, if they divide the whole list into runs of full names."""
    rows = [row for row in table.rows if row.filled[1:] or not cells.is_title(row.filled[0])]
    words = [len(" ".join(row.filled).split()) for row in rows]
    if not re.fullmatch("(WNN+){2,}", "".join("W" if count == 1 else "N" for count in words)):
        return set()
    lone = [row for row, count in zip(rows, words, strict=True) if count == 1]
    # "Mia K" and "Mia B" stand in a list of given names.
    has_initials = any(re.search(r" \w\w?\.$| \w$", row.cells[-1]) for row in rows)
    return set() if has_initials else {row.number for row in lone}


class _Reader:
    def __init__(self, table: Table, layout: Layout, order: Order | None) -> None:
        self.table, self.layout, self.order = table, layout, order
        self.roles, self.states = table.columns_of(Kind.ROLE), table.columns_of(Kind.STATUS)
        self.blocks, self.subheadings = table.blocks(), _subheadings(table)
        sample = sample_rows(table)
        self.is_wide = bool(sample) and all(len(row.filled) > 1 for row in sample)
        addressed = (row.number for row in sample if any("@" in cell for cell in row.cells))
        self.first_address = next(addressed, 0)
        # Without headings, what stands alone above rows of several values is their title.
        has_records = table.heading is None and len(sample) > 1 and table.sheet.separator != ", "
        self.first_record = sample[0].number if has_records else 0

    def entries(self) -> Iterator[NameRow]:
        section = self.table.section
        block, before = section if cells.is_group_title(section) else "", None
        for row in map(self._rejoined, self.table.rows):
            if self.table.repeats_heading(row):
                continue
            starts_block = row.number - 1 != before if self.table.heading is None else False
            before = row.number
            if self._is_title(row, starts_block=starts_block):
                text = printable(" ".join(row.filled))
                block = text.strip(" :#*-=") if cells.is_group_title(text) else block
                yield NameRow(row, text, (), Reason.TITLE)
                continue
            for part in self._parts(row):
                for name, remarks in self._names(part):
                    shown = name or printable(part.filled[0])
                    why = self._objection(part, name, remarks)
                    yield NameRow(part, shown, self._classes(part, block), why, ", ".join(remarks))

    def _parts(self, row: Row) -> list[Row]:
        """The row once for each of the lists side by side, with the others' cells empty."""
        parts = []
        for own in self.blocks:
            is_read = any(at in own for at in self.layout.columns(*NAME_USES))
            if is_read and any(cells.has_letters(row.at(at)) for at in own):
                columns = {*range(self.blocks[0].start), *own}
                kept = (cell if at in columns else "" for at, cell in enumerate(row.cells))
                parts.append(row._replace(cells=tuple(kept)))
        return parts or [row]

    def _names(self, row: Row) -> list[tuple[str, list[str]]]:
        """At least one, which may be empty, each with its remarks."""

        def texts(use: Use) -> list[tuple[str, list[str]]]:
            found = (cells.name_and_remarks(row.at(at)) for at in self.layout.columns(use))
            return [each for each in found if cells.has_letters(each[0])]

        if halves := texts(Use.GIVEN) + texts(Use.SURNAME):
            name = cells.joined(*(half for half, _ in halves))
            return [(printable(name), [each for _, remarks in halves for each in remarks])]
        found = [(printable(self._given_first(name)), remarks) for name, remarks in texts(Use.FULL)]
        return found or [("", [])]

    def _rejoined(self, row: Row) -> Row:
        """Without quotes, "Quast, Ida" spills into a cell that the heading does not have."""
        heading, full = self.table.heading, self.layout.columns(Use.FULL)
        if heading is None or len(full) != 1 or not self.table.sheet.separator.startswith(","):
            return row
        at, old = full[0], row.cells
        if len(old) != len(heading.cells) + 1 or not cells.looks_like_name(row.at(at + 1)):
            return row
        return row._replace(cells=(*old[:at], f"{old[at]}, {old[at + 1]}", *old[at + 2 :]))

    def _given_first(self, name: str) -> str:
        if halves := cells.split_at_comma(name):
            return cells.joined(*halves if self.order == Order.GIVEN_FIRST else halves[::-1])
        if self.order == Order.SURNAME_FIRST:
            return " ".join(cells.split_after_surname(name)[::-1])
        return name

    def _classes(self, row: Row, block: str) -> tuple[str, ...]:
        listed = ",".join(filter(None, map(row.at, self.layout.columns(Use.CLASS))))
        names = re.split("[,;]", listed) if listed else [block]
        return tuple(dict.fromkeys(filter(None, map(printable, names))))

    def _is_title(self, row: Row, *, starts_block: bool) -> bool:
        first, *others = row.filled
        is_nameless = not any(map(row.at, [0, *self.layout.columns(*NAME_USES)]))
        if cells.is_summary(first) or (is_nameless and self.table.heading):
            return False
        if row.number in self.subheadings or all(map(cells.is_subheading, row.filled)):
            return True
        if others:
            is_pair = len(others) == 1 and kind_of(first) in (Kind.CLASS, Kind.GROUP)
            is_short = self.table.heading is None and len(others) < 3
            return first.endswith(":") or is_pair or (is_short and self._starts_with_title(row))
        name = cells.bare_name(first)
        if (
            cells.is_title(name or first)
            or self._stands_apart(row, name)
            or (kind_of(name) and not self.is_wide)
        ):
            return True
        if self.is_wide:
            bare, remarks = cells.name_and_remarks(first)
            if remarks and " " in bare and self.table.sheet.separator == ", ":
                first = bare
            return (
                row.number < self.first_record
                or not cells.looks_like_name(first)
                or len(first.split()) > 3
            )
        # "Computing 9b" above names without digits
        has_digits = bool(re.search(r"[^\W\d].*\d(?!\)$)", first)) and "@" not in first
        return starts_block and has_digits and self._others_are_plain(row)

    def _stands_apart(self, row: Row, text: str) -> bool:
        """A first line above an empty one, with more or fewer words than any name below."""
        below = self.table.rows[1:20]
        if row != self.table.rows[0] or self.table.heading or len(below) < 3:
            return False
        if below[0].number == row.number + 1 or below[1].number > below[0].number + 1:
            return False
        names = (" ".join(map(cells.bare_name, each.filled)) for each in below)
        lengths = {len(name.split()) for name in names if not cells.is_title(name)}
        return len(text.split()) not in lengths

    def _starts_with_title(self, row: Row) -> bool:
        first = row.filled[0]
        is_class = any(row.at(at) == first for at in self.layout.columns(Use.CLASS))
        return cells.is_title(cells.bare_name(first)) and not is_class

    def _others_are_plain(self, row: Row) -> bool:
        others = [each.filled[0] for each in self.table.rows[:20] if each is not row]
        plain = sum(not re.search(r"[^\W\d].*\d", text) for text in others)
        return plain >= 2 and 2 * plain > len(others)

    def _objection(self, row: Row, name: str, remarks: list[str]) -> Reason | None:
        roles = [*map(row.at, self.roles), *remarks]
        if cells.is_summary(name or row.filled[0]) or self._is_label(row):
            return Reason.SUMMARY
        if not UNSEEN.sub("", cells.fitted(name)):
            return Reason.NO_NAME
        if any(map(cells.is_test_account, [name, *remarks])):
            return Reason.TEST
        if cells.is_teacher(name) or any(map(self._is_staff, roles)):
            return Reason.STAFF
        if any(map(_GONE.fullmatch, [*map(row.at, self.states), *remarks])):
            return Reason.GONE
        return None

    def _is_label(self, row: Row) -> bool:
        """Above its students, a gradebook has rows with half a name, no address, and figures."""
        halves = self.layout.columns(Use.GIVEN, Use.SURNAME)
        if row.number >= self.first_address or all(map(row.at, halves)) or not row.at(0):
            return False
        return any(re.search(r"\d", cell) for cell in row.cells[1:])

    @staticmethod
    def _is_staff(roles: str) -> bool:
        return all(_STAFF.fullmatch(role.strip()) for role in roles.split(","))


def _find_leavers(texts: list[str]) -> tuple[set[str], set[str]]:
    """Of all students' dates, those that mean "has left", and those that cannot be told.

    The last date of a list in which everyone has one is the end of that class, however long ago.
    """
    dated = {text for text in texts if re.search("[1-9]", text)}
    readings = [
        {text: day for text in dated if (day := _day(text, _DATE_FORMATS + slashes))}
        for slashes in _SLASHES
    ]
    most = max(map(len, readings))
    verdicts, unread = [], set()
    for days in (each for each in readings if len(each) == most):
        last = max(days.values(), default=date.max) if dated.issuperset(texts) else date.max
        verdicts.append({text for text, day in days.items() if day < min(last, date.today())})
        unread |= dated - days.keys()
    gone = set.intersection(*verdicts)
    return gone, unread.union(*verdicts) - gone


def _day(text: str, formats: tuple[str, ...]) -> date | None:
    for each in formats:
        with contextlib.suppress(ValueError):
            return datetime.strptime(re.split("[ T]", text)[0], each).date()
    return None
