"""Reads a maze of the Ms. Pac-Man vs Ghosts competition: a header, then one node a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from games.core.errors import quoted
from games.core.phrases import Phrase
from games.pacman.layout import OFFSETS, TILE, Layout, MazeError, Node, check_playable

HEADER = re.compile(r"\s*[^#\s][^#\t]*?([\s,;]+-?[0-9]+){7}[\s,;]*")

_FIELDS = 9
_MAX_PLACE = 250
# A maze is stored as it was given, and PostgreSQL refuses these.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


class _Row(NamedTuple):
    line: int
    columns: list[int]
    values: list[int]

    def fault(self, reason: str, field: int = 0) -> MazeError:
        return MazeError(reason, self.line, self.columns[field])


def read_node_list(lines: list[str]) -> Layout:
    header, *listed = _rows(lines)
    start, lair, door, count = header.values[:4]
    if count != len(listed):
        raise header.fault(
            Phrase(
                "the header counts %(count)s nodes, and %(listed)s follow",
                count=count,
                listed=len(listed),
            ),
            3,
        )
    for field, number in enumerate((start, lair, door)):
        if not 0 <= number < count or (field != 1 and number == lair):
            raise header.fault(Phrase("node %(number)s cannot serve here", number=number), field)
    _check_numbers(listed)
    rows = listed[:lair] + listed[lair + 1 :]
    renumbered = {row.values[0]: number for number, row in enumerate(rows)} | {-1: -1}
    for row in rows:
        _check_links(row, listed, lair)
    nodes = tuple(
        Node(row.values[1], row.values[2], tuple(renumbered[each] for each in row.values[3:7]))
        for row in rows
    )
    x, y = nodes[renumbered[door]].x, listed[lair].values[2]
    layout = Layout(
        nodes=nodes,
        pills=_holding(rows, 7),
        power_pills=_holding(rows, 8),
        start=renumbered[start],
        door=renumbered[door],
        lair=(x - 2 * TILE - 2, y - TILE, x + 2 * TILE + 2, y + TILE),
    )
    check_playable(layout, lambda reason, number: rows[number].fault(reason))
    return layout


def _rows(lines: list[str]) -> Iterator[_Row]:
    is_header = True
    for line, text in enumerate(lines, start=1):
        fields = list(re.finditer(r"[^\s,;]+", text))
        if not fields:
            continue
        if is_header:
            if odd := _NOT_TEXT.search(text):
                raise MazeError(
                    Phrase("%(odd)s is not text", odd=quoted(odd[0])), line, odd.start() + 1
                )
            fields, is_header = fields[-7:], False
        elif len(fields) != _FIELDS:
            raise MazeError(
                Phrase(
                    "a node has %(fields)s numbers, not %(fields2)s",
                    fields=_FIELDS,
                    fields2=len(fields),
                ),
                line,
            )
        for field in fields:
            if not re.fullmatch(r"-?[0-9]{1,6}", field[0]):
                raise MazeError(
                    Phrase("%(field)s is no number of a node", field=quoted(field[0])),
                    line,
                    field.start() + 1,
                )
        yield _Row(
            line, [field.start() + 1 for field in fields], [int(field[0]) for field in fields]
        )


def _check_numbers(rows: list[_Row]) -> None:
    for number, row in enumerate(rows):
        if row.values[0] != number:
            raise row.fault(Phrase("node %(number)s is due here", number=number))
        for field in (1, 2):
            if not 0 <= row.values[field] <= _MAX_PLACE:
                raise row.fault(
                    Phrase("places go from 0 to %(max_place)s", max_place=_MAX_PLACE), field
                )
        if min(row.values[7:]) >= 0:
            raise row.fault(Phrase("a node holds a pill or a power pill, not both"), 8)


def _check_links(row: _Row, rows: list[_Row], lair: int) -> None:
    number, x, y = row.values[:3]
    for direction, other in enumerate(row.values[3:7]):
        if other == -1:
            continue
        if not 0 <= other < len(rows) or other in (lair, number):
            raise row.fault(
                Phrase("node %(other)s cannot be a neighbour", other=other), 3 + direction
            )
        _, other_x, other_y, *links = rows[other].values
        if links[direction ^ 2] != number:
            raise row.fault(
                Phrase("node %(other)s does not lead back here", other=other), 3 + direction
            )
        right, down = OFFSETS[direction]
        along, across = (other_x - x, other_y - y) if right else (other_y - y, other_x - x)
        # A tunnel leads any distance the wrong way.
        if across or along * (right + down) > 1 or along == 0:
            raise row.fault(
                Phrase("node %(other)s does not lie next to this one", other=other), 3 + direction
            )


def _holding(rows: list[_Row], field: int) -> tuple[int, ...]:
    numbered = sorted((row.values[field], number) for number, row in enumerate(rows))
    return tuple(number for order, number in numbered if order >= 0)
