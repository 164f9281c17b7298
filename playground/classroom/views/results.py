"""Results: all of them for the host, and their own for a student."""

from dataclasses import replace

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.core import Json
from playground.classroom import activities
from playground.classroom.export import WORKBOOK_TYPE, as_csv, as_workbook, table_of
from playground.classroom.formats import format_names
from playground.classroom.models import Activity, Room, Student
from playground.classroom.names import alphabetical
from playground.classroom.results import Report, reports_of
from playground.classroom.service import change_room
from playground.classroom.views.access import hosted_room, is_host, room_or_refusal, seated_student
from playground.classroom.views.phones import origins
from playground.common.downloads import attachment

ACTIVITIES_A_PAGE = 10


class _VoidForm(forms.Form):
    entrant = forms.IntegerField(min_value=0, max_value=2**62, required=False)
    bout = forms.IntegerField(min_value=0, max_value=2**62, required=False)


@require_safe
@never_cache
def page(request: HttpRequest, room_id: str) -> HttpResponse:
    room = room_or_refusal(room_id)
    student = None if is_host(request, room) else seated_student(request, room)
    students, numbers = room.students.in_bulk(), _numbers(room)
    listed = _listed(room).filter(entrants__student=student) if student else _listed(room)
    ids = listed.order_by("-id").values_list("id", flat=True).distinct()
    shown = Paginator(ids, ACTIVITIES_A_PAGE).get_page(request.GET.get("page"))
    numbered = [(numbers[each.id], each) for each in room.activities.filter(id__in=list(shown))]
    reports = reports_of(numbered, students)
    if student:
        own = [
            replace(report, rows=[each for each in report.rows if student.id in each.row.students])
            for report in reports
        ]
        context: Json = {"reports": [report for report in own if report.rows]}
    else:
        context = {"hosts": True, "reports": reports, "overview": _overview(students, reports)}
    return render(request, "classroom/results.html", {"room": room, "page": shown, **context})


@require_safe
@never_cache
def download(request: HttpRequest, room_id: str, ending: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    students, numbered = room.students.in_bulk(), list(enumerate(_listed(room), 1))
    with translation.override(language_of_file(request)):
        table = table_of(reports_of(numbered, students), students, origins(request)[0])
    name = f"results-{room.code}.{ending}"
    if ending == "xlsx":
        return attachment(as_workbook(table), name, WORKBOOK_TYPE)
    german = request.headers.get("Accept-Language", "").startswith("de")
    style = request.GET.get("style", "de" if german else "en")
    return attachment(as_csv(table, decimal_comma=style == "de"), name, "text/csv; charset=utf-8")


def language_of_file(request: HttpRequest) -> str:
    """Programs read the headings, so only the address changes their language."""
    language = request.GET.get("language", "")
    return language if language in dict(settings.LANGUAGES) else "en"


@require_POST
def void(request: HttpRequest, room_id: str, activity_id: int) -> HttpResponse:
    room, form = hosted_room(request, room_id), _VoidForm(request.POST)
    if not form.is_valid():
        raise Http404
    voided, chosen = "undo" not in request.GET, form.cleaned_data
    change_room(
        room.id,
        lambda room_state: activities.void(
            room_state.activity(activity_id), voided, chosen["entrant"], chosen["bout"]
        ),
    )
    number = _listed(room).filter(id__gt=activity_id).count() // ACTIVITIES_A_PAGE + 1
    path = reverse("classroom:results", args=[room.id])
    return redirect(f"{path}?page={number}#activity-{activity_id}")


def _listed(room: Room) -> QuerySet[Activity]:
    return room.activities.exclude(format__in=format_names(lambda each: not each.has_standings))


def _numbers(room: Room) -> dict[int, int]:
    return {key: at for at, key in enumerate(_listed(room).values_list("id", flat=True), 1)}


def _overview(students: dict[int, Student], reports: list[Report]) -> list[Json]:
    """Each student's row in each activity. Of two attempts, the one that counts comes first."""
    by_student = [
        {student.id: {"note": report.absence} for student in report.absent}
        | {student: each.row for each in reversed(report.rows) for student in each.row.students}
        for report in reports
    ]
    return [
        {"name": student.name, "rows": [rows.get(student.id) for rows in by_student]}
        for student in sorted(students.values(), key=lambda each: alphabetical(each.name))
        if student.is_enrolled or any(student.id in rows for rows in by_student)
    ]
