"""The gradebook's page and files, and the page of the students' IDs. All are the host's alone."""

import functools
from collections import Counter
from decimal import Decimal

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from playground.classroom import class_list
from playground.classroom import gradebook_files as files
from playground.classroom.export import WORKBOOK_TYPE, as_csv, as_workbook
from playground.classroom.gradebook import gradebook_of
from playground.classroom.names import alphabetical, shared_look
from playground.classroom.service import change_room
from playground.classroom.views.access import hosted_room
from playground.classroom.views.results import language_of_file
from playground.common.downloads import attachment
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.common.names import MAX_IDENTIFIER


@require_safe
@never_cache
def page(request: HttpRequest, room_id: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    book = gradebook_of(room)

    @functools.cache
    def shown(points: Decimal | None) -> str:
        return "" if points is None else number_format(f"{points:f}")

    rules: dict[str, list[str]] = {}
    for heading in book.headings:
        rules.setdefault(heading.rule, []).append(heading.title)
    unidentified = [line.student.full_name for line in book.lines if not line.student.identifier]
    context = {
        "room": room,
        "headings": [(each, shown(each.possible)) for each in book.headings],
        "possible": shown(book.possible),
        "lines": [
            (
                line.student.full_name,
                list(zip(map(shown, line.marks), line.notes, strict=True)),
                shown(line.total),
            )
            for line in book.lines
        ],
        "has_open": any(each.is_open for each in book.headings),
        "rules": [(rule, titles) for rule, titles in rules.items() if rule],
        "has_identifiers": len(unidentified) < len(book.lines),
        "unidentified": unidentified,
        "canvas_columns": files.CANVAS_ID_COLUMNS,
        "canvas_column": files.likely_canvas_column(book, room.identifier_heading),
        "is_over_moodles_most": any(
            each.possible > files.MOODLE_MOST_POINTS for each in book.headings
        ),
    }
    return render(request, "classroom/gradebook.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, room_id: str, shape: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    if shape not in ("workbook.xlsx", "moodle.csv", "canvas.csv"):
        raise Http404
    name, heading = f"gradebook-{room.code}-{shape}", room.identifier_heading
    with translation.override(language_of_file(request)):
        book = gradebook_of(room)
        book = book.with_zeros() if request.GET.get("missing") == "zero" else book
        if shape == "workbook.xlsx":
            table = files.spreadsheet_table(book, heading)
            return attachment(as_workbook(table, _("Gradebook"), wide="AB"), name, WORKBOOK_TYPE)
    if not any(line.student.identifier for line in book.lines):
        raise Refusal("invalid", "No student has an ID, which Moodle and Canvas need.")
    if shape == "moodle.csv":
        content = as_csv(files.moodle_table(book), decimal_comma=False)
    else:
        column = request.GET.get("match", files.likely_canvas_column(book, heading))
        if column not in files.CANVAS_ID_COLUMNS:
            raise Refusal("invalid", "Canvas has no such kind of ID.")
        # Canvas does not skip a byte order mark, and so fails at the quote after one.
        content = as_csv(files.canvas_table(book, column), decimal_comma=False, encoding="utf-8")
    return attachment(content, name, "text/csv; charset=utf-8")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def identifiers(request: HttpRequest, room_id: str) -> HttpResponse:
    room, posted, error = hosted_room(request, room_id), request.POST, None
    students = [each for each in room.students.all() if each.is_enrolled or each.identifier]
    typed = {each.id: posted[key] for each in students if (key := f"seat-{each.id}") in posted}
    if request.method == "POST":
        try:
            if "remove" in posted:
                change_room(room.id, class_list.remove_identifiers)
            else:
                change_room(room.id, functools.partial(class_list.set_identifiers, typed=typed))
            return redirect(f"{request.path}?saved")
        except Refusal as refusal:
            if refusal.code != "invalid":
                raise
            error = translated(refusal)
    students.sort(key=lambda each: alphabetical(each.full_name))
    looks = Counter(shared_look(each.full_name) for each in students)
    namesakes = [each for each in students if looks[shared_look(each.full_name)] > 1]
    has_any = any(each.identifier for each in students)
    is_kept = has_any or bool(room.identifier_heading)
    context = {
        "room": room,
        "seats": [(each, typed.get(each.id, each.identifier)) for each in students],
        "has_any": has_any,
        "undecided": [each.full_name for each in namesakes if is_kept and not each.identifier],
        "is_saved": "saved" in request.GET and not error,
        "error": error,
        "max_identifier": MAX_IDENTIFIER,
    }
    return render(request, "classroom/identifiers.html", context, status=400 if error else 200)
