"""Who may see a room's pages, and what its forms share."""

import hashlib

from django.http import HttpRequest

from playground.classroom.models import Room, SeatStatus, Student, new_token
from playground.common.errors import Refusal
from playground.visitors.identity import visitor_id


def room_or_refusal(room_id: str) -> Room:
    if "\0" in room_id or (room := Room.objects.filter(id=room_id).first()) is None:
        raise Refusal("unknown_room")
    return room


def is_host(request: HttpRequest, room: Room) -> bool:
    return room.hosts.filter(id=visitor_id(request)).exists()


def hosted_room(request: HttpRequest, room_id: str) -> Room:
    if not is_host(request, room := room_or_refusal(room_id)):
        raise Refusal("not_host")
    return room


def own_seat(request: HttpRequest, room: Room) -> Student | None:
    return room.students.filter(visitor_id=visitor_id(request)).first()


def seated_student(request: HttpRequest, room: Room) -> Student:
    student = own_seat(request, room)
    if student is None or student.status != SeatStatus.SEATED:
        raise Refusal("no_seat")
    return student


def form_key(request: HttpRequest) -> str:
    """What tells a form that is sent twice from a new one, in characters that can be stored."""
    return hashlib.sha256((request.POST.get("key") or new_token()).encode()).hexdigest()[:32]
