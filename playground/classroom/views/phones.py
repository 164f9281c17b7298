"""Let phones join: opens the site to the local network from the host's page."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.core import InputError
from playground.classroom.addresses import openable_lan, origins, reach
from playground.classroom.models import Room
from playground.classroom.views.access import hosted_room
from playground.common.errors import Refusal
from playground.visitors.hosting import may_host, remember_key
from playground.visitors.identity import visitor_id

_LESSON_SECONDS = 2 * 3600


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def phones(request: HttpRequest, room_id: str) -> HttpResponse:
    room = hosted_room(request, room_id)
    if request.method == "POST":
        return _let_phones_join(request, room)
    state = reach(request)
    response = JsonResponse({"state": state, "origins": origins(request)})
    return _note_lesson(response, room) if state in ("waiting", "arrived") else response


def interrupted_room(request: HttpRequest) -> Room | None:
    """The room that phones could reach a short while ago, if a restart has shut them out."""
    if not ((room_id := request.COOKIES.get(_cookie_name())) and openable_lan(request)):
        return None
    return Room.objects.filter(id=room_id, hosts=visitor_id(request)).first()


def _let_phones_join(request: HttpRequest, room: Room) -> HttpResponse:
    console = reverse("classroom:console", args=[room.id])
    if not (lan := openable_lan(request)):
        if reach(request) in ("offline", "waiting", "arrived") and may_host(request):
            return redirect(console)  # Another tab was quicker.
        raise Refusal("forbidden", "This server’s network cannot be changed from a page.")
    try:
        lan.open()
    except InputError:
        sentence = _(
            "Another program uses port %d on this computer’s network, so phones cannot join yet. "
            "Close that program and try again."
        )
        messages.error(request, sentence % lan.port)
        return redirect(console)
    return remember_key(request, _note_lesson(redirect(f"{console}#opened"), room))


def _note_lesson(response: HttpResponse, room: Room) -> HttpResponse:
    response.set_cookie(_cookie_name(), room.id, _LESSON_SECONDS, httponly=True, samesite="Lax")
    return response


def _cookie_name() -> str:
    return f"lesson-{settings.VISITOR_COOKIE_NAME}"
