"""Who may see and steer a run, and what all the lab's routes share."""

import functools
from collections.abc import Callable
from typing import Any

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404

from agents.lab import Subject, get_subject
from games.core import InputError, Json
from playground.classroom.models import Room
from playground.classroom.views.access import hosted_room, is_host, seated_student
from playground.common.errors import Refusal
from playground.common.rates import SharedRateLimit
from playground.lab import limits
from playground.lab.models import Run
from playground.lab.runs import all_runs
from playground.visitors.identity import visitor_id

View = Callable[..., HttpResponseBase]

ROOM_COOKIE = "lab-room"

_costly = SharedRateLimit("lab", limits.COSTLY_PER_SECOND, limits.COSTLY_AT_ONCE)


def costly(view: View) -> View:
    """For a view that reads a weight file or whole curves, or makes a job."""

    @functools.wraps(view)
    def limited(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not _costly.allow(visitor_id(request)):
            raise Refusal("rate")
        return view(request, **arguments)

    return limited


def posted_room(request: HttpRequest) -> Room:
    """The one that a form names, if the visitor hosts it. Raises Refusal."""
    if "\0" in (room_id := request.POST.get("room", "")):  # PostgreSQL would refuse the query.
        raise Refusal("unknown_room")
    return hosted_room(request, room_id)


def json_response(answer: Json) -> HttpResponse:
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(msgspec.json.encode(answer), "application/json", headers=headers)


def subject_or_404(name: str) -> Subject:
    try:
        return get_subject(name)
    except InputError:
        raise Http404 from None


def visible_run(request: HttpRequest, run_id: str) -> Run:
    """Anyone with the link sees a run, but a student's stays within the room."""
    run = get_object_or_404(all_runs(), id=run_id)
    if run.student and not is_host(request, run.student.room):
        seated_student(request, run.student.room)
    return run


def may_steer(request: HttpRequest, run: Run) -> bool:
    visitor = visitor_id(request)
    if run.student:
        return run.student.visitor_id == visitor or is_host(request, run.student.room)
    return run.owner_id == visitor


def may_vary(request: HttpRequest, run: Run) -> bool:
    """A host may steer a student's run, but not use up the student's runs."""
    return visitor_id(request) == (run.student.visitor_id if run.student else run.owner_id)


def own_run(request: HttpRequest, run_id: str) -> Run:
    if not may_steer(request, run := visible_run(request, run_id)):
        raise Refusal("spectator", "Only whoever started this run can steer it.")
    return run


def latest_room(request: HttpRequest) -> Room | None:
    """The room whose lab this host saw last, or else their newest."""
    hosted = Room.objects.filter(hosts=visitor_id(request)).order_by("created")
    return hosted.filter(id=request.COOKIES.get(ROOM_COOKIE, "")).first() or hosted.last()
