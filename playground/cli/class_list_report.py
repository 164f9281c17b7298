"""What `playground class-list` says about the names. It loads only when that command runs."""

from collections.abc import Iterator

from games.core import Json
from games.core.errors import quoted
from playground.classroom.rosters.columns import Use, sample_rows
from playground.classroom.rosters.reading import Doubt, Reading

_LISTED = 12


def as_json(reading: Reading) -> Json:
    return {
        "names": reading.names,
        "list": reading.table.title,
        "columns": [
            {"number": at + 1, "heading": reading.table.label(at), "use": use}
            for at, use in reading.layout.uses.items()
        ],
        "identifying_columns": [
            {"number": at + 1, "heading": reading.table.label(at)} for at in reading.identifying
        ],
        "identifiers": None
        if reading.kept is None
        else [each.identifier for each in reading.students],
        "classes": list(reading.classes),
        "code_page": reading.code_page,
        "left_out": [
            {"row": entry.row.number, "text": entry.written, "reason": entry.left_out.name.lower()}
            for entry in reading.entries
            if entry.left_out
        ],
        "remarks": [
            {"row": entry.row.number, "name": entry.name, "text": entry.remark}
            for entry in reading.students
            if entry.remark
        ],
        "questions": [question(reading, doubt) for doubt in reading.doubts],
    }


def lines(reading: Reading) -> list[str]:
    if reading.kept is None:
        return reading.names
    return [f"{entry.name}\t{entry.identifier}" for entry in reading.students]


def remarks(reading: Reading) -> Iterator[str]:
    read = [
        f"{_column(reading, at)} (--{use})"
        for at, use in reading.layout.uses.items()
        if use != Use.CLASS
    ]
    source = f" of {quoted(reading.table.title)}" if reading.table.title else ""
    yield f"Names: {len(reading.names)}, from column {' and '.join(read)}{source}."
    if reading.kept is not None:
        count = sum(bool(entry.identifier) for entry in reading.students)
        yield f"IDs: {count}, from column {_column(reading, reading.kept)}."
    elif reading.identifying:
        listed = _some([_column(reading, at) for at in reading.identifying])
        yield f"Could be kept as IDs, with --keep: {listed}."
    if reading.code_page:
        yield f"Read as {reading.code_page}. If letters are wrong, give --encoding."
    for entry in reading.students:
        if entry.name != entry.written:
            yield f"Shortened in row {entry.row.number}: {quoted(entry.written, 80)}."
        if entry.remark:
            yield f"Remark on {quoted(entry.name)}: {quoted(entry.remark)}."
    for reason, entries in reading.left_out.items():
        rows = _some([f"row {entry.row.number} {quoted(entry.written)}" for entry in entries])
        yield f"Left out ({reason.lower()}): {rows}."
    for doubt in reading.doubts:
        yield question(reading, doubt)


def question(reading: Reading, doubt: Doubt) -> str:
    """What is open, what was assumed, and the options that settle it."""

    match doubt:
        case Doubt.TABLE:
            titles = [each.table.title for each in reading.candidates]
            listed = _some([f"{at} {quoted(title)}" for at, title in enumerate(titles, start=1)])
            advice = f"Only one was read. Choose with --list: {listed}."
        case Doubt.COLUMNS:
            listed = _some([_column(reading, at) for at in range(reading.table.width)])
            advice = f"Choose with --given and --surname, or with --full: {listed}."
        case Doubt.ORDER:
            advice = "Its order was kept. Choose with --order given-first or surname-first."
        case Doubt.CLASS:
            advice = (
                f"All were read. Choose with --class: {_some(list(map(quoted, reading.classes)))}."
            )
        case Doubt.REPEATS:
            names = _some(list(map(quoted, reading.repeated)))
            advice = f"Read as {reading.repeats}: {names}. "
            advice += "Choose with --repeats one-person or namesakes."
    return f"{doubt} {advice}"


def _column(reading: Reading, at: int) -> str:
    """Its number, with its heading or else its first value."""

    values = (row.at(at) for row in sample_rows(reading.table))
    return f"{at + 1} {quoted(reading.table.label(at) or next(filter(None, values), ''), 24)}"


def _some(items: list[str]) -> str:
    more = f", and {len(items) - _LISTED} more" if len(items) > _LISTED else ""
    return ", ".join(items[:_LISTED]) + more
