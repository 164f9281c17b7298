"""Tells one person on several rows from students who share a name."""

import enum
from collections import defaultdict
from typing import NamedTuple

from playground.classroom.rosters.files import Row
from playground.classroom.rosters.headings import Kind
from playground.classroom.rosters.students import NameRow
from playground.classroom.rosters.tables import Table

_COMPARED_COLUMNS = 10
_NO_VALUE = ("anonymous", "anonym", "-")

Identity = tuple[list[str], list[str], list[str]]
"""A row's values that tell people apart: the kept one, the sure ones, and those that may only
number rows."""


class Repeats(enum.StrEnum):
    """What a repeated name is, where no ID or address tells."""

    ONE = "one-person"
    NAMESAKES = "namesakes"


class People(NamedTuple):
    first: dict[NameRow, NameRow]
    """For each entry, the first of the same person."""
    assumed: Repeats
    undecided: set[NameRow]
    """The entries for which that was assumed."""


def find_people(entries: list[NameRow], table: Table, repeats: Repeats | None) -> People:
    by_name: dict[str, list[NameRow]] = defaultdict(list)
    for entry in entries:
        by_name[entry.written.casefold()].append(entry)
    people = People({}, repeats or _likely_repeats(table, list(by_name.values())), set())
    identities = _identities(table, entries)
    for same in by_name.values():
        firsts: list[NameRow] = []
        for entry in same:
            verdicts = [_is_same(identities[entry], identities[each]) for each in firsts]
            first = entry
            if True in verdicts:
                first = firsts[verdicts.index(True)]
            elif None in verdicts:
                people.undecided.update([entry, other := firsts[verdicts.index(None)]])
                first = other if people.assumed == Repeats.ONE else entry
            people.first[entry] = first
            if first is entry:
                firsts.append(entry)
    return people


def _likely_repeats(table: Table, by_name: list[list[NameRow]]) -> Repeats:
    """Namesakes are rare, and a list by events or by groups repeats its people."""
    repeated = [same for same in by_name if len(same) > 1]
    are_common = len(repeated) > 1 and 2 * len(repeated) >= len(by_name)
    groups = table.columns_of(Kind.GROUP)
    in_other_groups = all(
        len({tuple(map(entry.row.at, groups)) for entry in same}) == len(same) for same in repeated
    )
    return Repeats.ONE if table.is_log or are_common or in_other_groups else Repeats.NAMESAKES


def _identities(table: Table, entries: list[NameRow]) -> dict[NameRow, Identity]:
    sure = table.columns_of(Kind.IDENTITY)
    if table.columns_of(Kind.GIVEN) and table.columns_of(Kind.SURNAME):
        sure += table.columns_of(Kind.NAME)
    if table.heading is None:
        sure = [at for at in range(table.width) if any("@" in row.at(at) for row in table.rows)]
    less_sure = [] if table.is_log else table.columns_of(Kind.ID)

    def values(row: Row, columns: list[int]) -> list[str]:
        found = (row.at(at).casefold() for at in columns[:_COMPARED_COLUMNS])
        return ["" if value in _NO_VALUE else value for value in found]

    return {
        each: ([each.identifier.casefold()], values(each.row, sure), values(each.row, less_sure))
        for each in entries
    }


def _is_same(one: Identity, other: Identity) -> bool | None:
    for ours, theirs in zip(one, other, strict=True):
        if both := [a == b for a, b in zip(ours, theirs, strict=True) if a and b]:
            return all(both)
    return None
