"""A class list's page. The browser keeps the file and sends it with each choice."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.core import InputError, Json
from games.core.errors import quoted
from playground.classroom import class_list, seats
from playground.classroom.class_list import Listed
from playground.classroom.models import Room
from playground.classroom.names import readable_name
from playground.classroom.rosters import files
from playground.classroom.rosters.columns import NAME_USES, Order, Use, sample_rows
from playground.classroom.rosters.headings import Kind
from playground.classroom.rosters.people import Repeats
from playground.classroom.rosters.reading import NO_NAMES, Choices, Doubt, Reading, read_roster
from playground.classroom.service import change_room
from playground.classroom.views.access import hosted_room
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.common.names import MAX_IDENTIFIER, MAX_NAME

Option = TypeVar("Option", bound=str)

_SAMPLES = 3
_USES = {
    Use.GIVEN: gettext_lazy("Given name"),
    Use.SURNAME: gettext_lazy("Surname"),
    Use.FULL: gettext_lazy("Full name"),
    Use.CLASS: gettext_lazy("Class"),
}


class Column(NamedTuple):
    number: int
    heading: str
    use: Use | None
    samples: list[str]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def roster(request: HttpRequest, room_id: str) -> HttpResponse:
    """First the list is read and shown. Then the host adds the names, one on each line."""
    room, text = hosted_room(request, room_id), request.POST.get("names", "")
    context: Json = {"room": room, "text": text, "max_bytes": files.MAX_ROSTER_BYTES}
    try:
        if "add" in request.POST:
            context |= {"text": "", **_add(room, request.POST)}
        elif request.method == "POST":
            context |= _preview(_read(request))
    except InputError as error:
        if isinstance(error, Refusal) and error.code != "invalid":
            raise
        context["error"] = translated(error)
    status = 400 if "error" in context else 200
    page = render(request, "classroom/roster/page.html", context, status=status)
    if request.headers.get("Accept") != "application/json":
        return page
    answer: Json = {key: context[key] for key in ("error", "added", "next") if key in context}
    return JsonResponse(answer or {"page": page.content.decode()}, status=status)


def _add(room: Room, posted: QueryDict) -> Json:
    """If a column is kept, each line of the names has an `identifier`, which may be empty."""
    text = posted.get("names", "")
    files.check_size(text.encode())
    lines = [line for line in text.splitlines() if line.strip()]
    files.check_rows(len(lines))
    identifiers = posted.getlist("identifier") or [""] * len(lines)
    if len(identifiers) != len(lines):
        raise InputError("The names and the IDs do not pair up. Read the list again.")
    if not (rows := [row for row in map(Listed, map(_checked, lines), identifiers) if row.name]):
        raise InputError(NO_NAMES)
    heading = posted.get("heading", "")
    count, undecided = change_room(room.id, lambda state: class_list.add(state, rows, heading))
    added = ngettext("%d name was added.", "%d names were added.", count) % count
    if known := len(rows) - count:
        sentence = ngettext("%d was in the room already.", "%d were in the room already.", known)
        added = f"{added} {sentence % known}"
    onward = "classroom:identifiers" if undecided else "classroom:console"
    return {"added": added, "next": reverse(onward, args=[room.id])}


def _checked(line: str) -> str:
    try:
        return readable_name(line)
    except Refusal as refusal:
        raise InputError("%(field)s: %(why)s", field=quoted(line), why=refusal) from None


def _read(request: HttpRequest) -> Reading:
    choices = _choices(request.POST)
    if file := request.FILES.get("file"):
        return read_roster(file.read(files.MAX_ROSTER_BYTES + 1), choices)
    return read_roster(request.POST.get("names", "").encode("utf-8-sig"), choices)


def _choices(posted: QueryDict) -> Choices:
    """A value that the page never offers counts as no choice."""
    columns = (value.partition(":") for value in posted.getlist("column"))
    return Choices(
        table=posted.get("table"),
        columns={number: _among(Use, use) for number, _colon, use in columns},
        order=_among(Order, posted.get("order")),
        classes=tuple(posted.getlist("class")),
        repeats=_among(Repeats, posted.get("repeats")),
        encoding=_among(files.CODE_PAGES, posted.get("encoding")),
        keep=posted.get("keep"),
    )


def _among(options: Iterable[Option], value: str | None) -> Option | None:
    return next((option for option in options if option == value), None)


def _preview(reading: Reading) -> Json:
    columns, names = _columns(reading), reading.names
    read = [each for each in columns if each.use in NAME_USES]
    has_other_lists = len({each.names for each in reading.candidates}) > 1
    return {
        "reading": reading,
        "names": "\n".join(names),
        "doubts": {doubt.name.lower(): _(doubt) for doubt in reading.doubts},
        "tables": reading.candidates if has_other_lists else [],
        "classes": list(reading.classes.items()) if len(reading.classes) > 1 else [],
        "orders": _orders(reading),
        "letters": _letters(reading),
        "columns": columns,
        "read_columns": read,
        "identifying": [each for each in columns if each.number - 1 in reading.identifying],
        "kept": next((each for each in columns if each.number - 1 == reading.kept), None),
        "max_identifier": MAX_IDENTIFIER,
        "shows_columns": Doubt.COLUMNS in reading.doubts or not names,
        "uses": _USES,
        "left_out": [(_(reason), entries) for reason, entries in reading.left_out.items()],
        "left_out_count": len(reading.entries) - len(names),
        "namesakes": {name for name, count in Counter(names).items() if count > 1},
        "max_name": MAX_NAME,
        "max_seats": seats.MAX_STUDENTS,
    }


def _columns(reading: Reading) -> list[Column]:
    table = reading.table
    rows = (sample_rows(table) or table.rows)[:_SAMPLES]
    # The page may be on the projector.
    passwords = table.columns_of(Kind.PASSWORD)
    return [
        Column(at + 1, table.label(at), reading.layout.uses.get(at), [row.at(at) for row in rows])
        for at in range(table.width)
        if at not in passwords and any(row.at(at) for row in table.rows)
    ]


def _orders(reading: Reading) -> list[tuple[Order, str, bool]]:
    examples = reading.examples()
    if len(set(examples.values())) < 2 or Doubt.COLUMNS in reading.doubts:
        return []
    return [(order, name, name in reading.names) for order, name in examples.items()]


def _letters(reading: Reading) -> list[tuple[str, str, bool]]:
    """Two names as each code page would spell them: first those that Windows’ usual
    one would spell otherwise."""
    if not (used := reading.code_page):
        return []

    def spellings(text: str) -> dict[str, str]:
        written, found = text.encode(used, errors="replace"), {text: used}
        for code_page in files.CODE_PAGES:
            found.setdefault(written.decode(code_page, errors="replace"), code_page)
        return found

    names = [name for name in reading.names if not name.isascii()]
    names.sort(key=lambda name: ("cp1252" not in spellings(name).values(), -len(spellings(name))))
    offered = spellings(", ".join(names[:2])) if names else {}
    return [
        (code_page, text, code_page == used)
        for text, code_page in offered.items()
        if code_page == used or "\ufffd" not in text
    ]
