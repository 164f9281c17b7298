"""A student's list of exercises, which their lobby fetches."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from playground.assignments.activity import assigned_in
from playground.assignments.marks import own_marks
from playground.classroom.views.access import room_or_refusal, seated_student


@require_safe
@never_cache
def own_list(request: HttpRequest, room_id: str) -> HttpResponse:
    student = seated_student(request, room := room_or_refusal(room_id))
    marks = own_marks(assigned_in(room.id), student.id)
    context = {"room": room, "marks": marks, "done": sum(mark.has_passed for mark in marks)}
    return render(request, "assignments/own_list.html", context)
