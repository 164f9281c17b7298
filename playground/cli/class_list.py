"""`playground class-list`"""

import sys
from typing import Annotated, Literal

import typer

from games.core import InputError
from playground.cli.batch import print_data, print_json, read_bytes
from playground.cli.options import JsonOption


def _column_option(holds: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(
        metavar="COLUMN", help=f"The heading or number of a column with {holds}."
    )
    return option


def class_list(
    file: Annotated[str, typer.Argument(help="CSV, text or .xlsx; - is standard input.")],
    table: Annotated[
        str | None,
        typer.Option("--list", metavar="LIST", help="The title or number of a sheet or section."),
    ] = None,
    given: Annotated[list[str] | None, _column_option("given names")] = None,
    surname: Annotated[list[str] | None, _column_option("surnames")] = None,
    full: Annotated[list[str] | None, _column_option("full names")] = None,
    class_column: Annotated[list[str] | None, _column_option("classes")] = None,
    classes: Annotated[
        list[str] | None, typer.Option("--class", metavar="CLASS", help="Only this class or group.")
    ] = None,
    order: Annotated[
        Literal["given-first", "surname-first"] | None,
        typer.Option(help="How the names are written, where no heading says."),
    ] = None,
    repeats: Annotated[
        Literal["one-person", "namesakes"] | None,
        typer.Option(help="What a repeated name is, where no ID tells."),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Such as cp1252, if letters come out wrong.")
    ] = None,
    keep: Annotated[str | None, _column_option("IDs, to print after a tab")] = None,
    json: JsonOption = False,
) -> None:
    """Show the names that the site would read from a class list.

    Standard error says which columns were read, which could be kept as IDs, what was left out,
    and what the file leaves open.
    """
    from playground.classroom.rosters.columns import Order, Use
    from playground.classroom.rosters.files import MAX_ROSTER_BYTES
    from playground.classroom.rosters.people import Repeats
    from playground.classroom.rosters.reading import NO_NAMES, Choices, Doubt, read_roster
    from playground.cli import class_list_report as report

    named = {Use.GIVEN: given, Use.SURNAME: surname, Use.FULL: full, Use.CLASS: class_column}
    choices = Choices(
        table=table,
        columns={column: use for use, columns in named.items() for column in columns or ()},
        order=Order(order) if order else None,
        classes=tuple(classes or ()),
        repeats=Repeats(repeats) if repeats else None,
        encoding=encoding,
        keep=keep,
    )
    reading = read_roster(read_bytes(file, MAX_ROSTER_BYTES + 1), choices)
    if Doubt.COLUMNS in reading.doubts:
        raise InputError(report.question(reading, Doubt.COLUMNS))
    if not reading.names:
        raise InputError(NO_NAMES)
    if json:
        print_json(report.as_json(reading))
    else:
        print_data("\n".join(report.lines(reading)))
        print("\n".join(report.remarks(reading)), file=sys.stderr)
