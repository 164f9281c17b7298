"""A student's way in: the code, the name, the lobby."""

import functools
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from playground.classroom import arrivals
from playground.classroom.membership import in_lesson, seated_and_hosted
from playground.classroom.models import Room, SeatStatus, Student
from playground.classroom.names import alphabetical, shared_look, without_number
from playground.classroom.service import change_room
from playground.classroom.state import RoomState
from playground.classroom.views.access import own_seat, room_or_refusal
from playground.common.errors import Refusal
from playground.common.ids import read_code
from playground.common.languages.choosing import in_this_language
from playground.common.languages.text import translated
from playground.common.names import MAX_IDENTIFIER, MAX_NAME, printable
from playground.common.rates import SharedRateLimit
from playground.live.classroom_game import Questions
from playground.live.descriptor import all_descriptors
from playground.visitors.identity import visitor_id

Found = TypeVar("Found")

_MAX_TYPED = 100
_DELAY_SECONDS = 2.0

_misses_of_visitor = SharedRateLimit("misses:visitor", per_second=0.2, burst=10)
_misses_of_address = SharedRateLimit("misses:address", per_second=1, burst=100)
_delayed = threading.BoundedSemaphore(40)
_arrivals = SharedRateLimit("arrivals", per_second=5, burst=300)


def room_by_code(request: HttpRequest, typed: str) -> Room:
    """Raises Refusal."""
    room = try_code(request, Room.objects.filter(code=read_code(typed[:_MAX_TYPED])).first)
    if room is None:
        raise Refusal("unknown_room", "No room has that code. Check it on the projector.")
    return room


def admit_arrival(room: Room) -> None:
    if not _arrivals.allow(room.id):
        raise Refusal("rate")


@require_http_methods(["GET", "HEAD"])
def find(request: HttpRequest, code: str = "") -> HttpResponse:
    typed, error, status = code or request.GET.get("code", ""), None, 200
    try:
        if typed:
            return redirect(room_by_code(request, typed))
    except Refusal as refusal:
        error, status = translated(refusal), 429 if refusal.code == "rate" else 404
    context = {"typed": typed[:_MAX_TYPED], "error": error}
    return render(request, "classroom/find.html", context, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: HttpRequest, room_id: str) -> HttpResponse:
    """The QR code leads here. The room's long id cannot be guessed, so nothing slows it."""
    room, error, taken = room_or_refusal(room_id), None, None
    if request.method == "POST":
        try:
            _take_seat(request, room)
        except arrivals.NameTaken as refusal:
            taken = refusal.seat
        except arrivals.SharedName as refusal:
            shared = {"room": room, "name": refusal.name, "max_identifier": MAX_IDENTIFIER}
            shared["was_wrong"] = "identifier" in request.POST
            return render(request, "classroom/namesakes.html", shared, status=409)
        except arrivals.SeatInUse as refusal:
            asked = {
                "room": room,
                "question": translated(refusal),
                "personal": request.POST["personal"],
            }
            return render(request, "classroom/seat_in_use.html", asked, status=409)
        except Refusal as refusal:
            error = translated(refusal)
        else:
            return redirect(room)
    student = own_seat(request, room)
    is_in = bool(student and not student.is_gone)
    may_change = bool(student and is_in and student.picked and not arrivals.has_results(student))
    changing = may_change and "change" in request.GET
    if is_in and not (error or changing or "restore" in request.GET):
        asked_about = [each for each in all_descriptors() if isinstance(each, Questions)]
        shown = {"room": room, "may_change": may_change, "descriptors": asked_about}
        return render(request, "classroom/lobby.html", shown)
    context = {
        "room": room,
        "student": student,
        "offered": _offered(room, changing),
        "error": error,
        "taken": taken,
        "changing": changing,
        "is_namesake": "namesake" in request.GET,
        "name": request.POST.get("name", ""),
        "identifier": request.POST.get("identifier", ""),
        "personal": request.POST.get("personal", request.GET.get("restore", "")),
        "restoring": "personal" in request.POST or "restore" in request.GET,
        "max_name": MAX_NAME,
    }
    status = 409 if taken else 400 if error else 200
    return render(request, "classroom/join.html", context, status=status)


@require_safe
@never_cache
def lessons(request: HttpRequest) -> HttpResponse:
    """For a page that was opened before the lesson. Asking keeps no room loaded."""
    seated, hosted = seated_and_hosted(request)
    return JsonResponse({"rooms": [room.id for room in in_lesson(seated) if room.id not in hosted]})


def _offered(room: Room, changing: bool) -> list[tuple[int, str]]:
    """Anyone with the room's code sees these, so a locked room keeps its class list to itself."""
    if room.generates_names or room.locked:
        return []
    standings = [SeatStatus.LISTED] if changing else [SeatStatus.LISTED, SeatStatus.FREED]
    students, offered = list(room.students.all()), dict[str, int]()
    looks = Counter(shared_look(each.listed_name) for each in students if each.identifier)
    for seat in (each for each in students if each.status in standings):
        # Namesakes with IDs share one button, since the ID decides between them.
        name = without_number(seat.name) if looks[shared_look(seat.listed_name)] > 1 else seat.name
        offered.setdefault(name, seat.id)
    return [(offered[name], name) for name in sorted(offered, key=alphabetical)]


def _take_seat(request: HttpRequest, room: Room) -> None:
    visitor, posted = visitor_id(request), request.POST
    if "personal" in posted:
        return _restore(request, room, read_code(posted["personal"][:_MAX_TYPED]))
    name = "" if "generate" in posted else posted.get("name", "")
    picked = int(text) if (text := posted.get("student", "")[:18]).isdecimal() else None
    if identified := _identified(request, room):
        name, picked = identified.name, None

    def arrive(room_state: RoomState) -> Student:
        if picked is not None and room_state.model.locked:  # It would tell the names one by one.
            raise Refusal("invalid", "The room is locked now. Type your name.")
        own = room_state.seat_of(visitor)
        if not identified and (own is None or own.is_gone or "change" in request.GET):
            arrivals.require_own_name(room_state, picked, name)
        if "change" in request.GET:
            return arrivals.change_name(room_state, visitor, picked, name)
        if picked is not None:
            return arrivals.pick(room_state, visitor, picked)
        if "claim" in posted:
            return arrivals.claim(room_state, visitor, name)
        return arrivals.join(room_state, visitor, name, as_namesake="namesake" in posted)

    admit_arrival(room)
    before = own_seat(request, room)
    student = change_room(room.id, in_this_language(arrive))
    if student == before and before.is_gone and before.name != name:
        messages.info(request, _("You have your earlier seat back, as %s.") % before.name)
    return None


def _identified(request: HttpRequest, room: Room) -> Student | None:
    """The namesake whose ID was typed. A wrong one counts as a wrong code."""
    if not (typed := printable(request.POST.get("identifier", "")[:MAX_IDENTIFIER]).casefold()):
        return None
    same = arrivals.namesakes(room.students.all(), request.POST.get("name", "")[:_MAX_TYPED])
    owners = (each for each in same if each.identifier.casefold() == typed)
    return try_code(request, lambda: next(owners, None))


def _restore(request: HttpRequest, room: Room, code: str) -> None:
    visitor, seats = visitor_id(request), room.students.filter(Q(code=code) | Q(device_code=code))
    was_them = {"yes": True, "no": False}.get(request.POST.get("was_me", ""))
    restore = functools.partial(arrivals.restore, visitor=visitor, code=code, was_them=was_them)
    found = try_code(request, seats.first) if code else None
    if found is None or change_room(room.id, in_this_language(restore)) is None:
        raise Refusal("invalid", "No seat in this room has that code. The host can look it up.")


def try_code(request: HttpRequest, look_up: Callable[[], Found | None]) -> Found | None:
    """Slows the guessing of codes, without locking out a class that shares one address.

    Only misses count. Past an address's limit right codes work, after a wait. Raises Refusal.
    """
    visitor, address = visitor_id(request), request.META.get("REMOTE_ADDR", "")
    if not _misses_of_visitor.has_room(visitor):
        raise Refusal("rate", "Too many wrong codes. Wait a few seconds, or scan the QR code.")
    if not _misses_of_address.has_room(address):
        if not _delayed.acquire(blocking=False):
            raise Refusal("rate", "Too many codes are being tried. Scan the QR code instead.")
        try:
            time.sleep(_DELAY_SECONDS)
        finally:
            _delayed.release()
    if (found := look_up()) is None:
        _misses_of_visitor.allow(visitor)
        _misses_of_address.allow(address)
    return found
