"""What a relay needs over HTTP: its own file, and a token."""

from typing import TypeVar, cast

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.core import shapes
from playground.bots import admission, downloads
from playground.bots.connection import check_version
from playground.common.downloads import attachment
from playground.common.errors import Refusal
from playground.common.nesting import check_nesting

Shape = TypeVar("Shape")


@require_safe
def relay_file(request: HttpRequest) -> HttpResponse:
    return attachment(downloads.relay(), "relay.py", "text/x-python; charset=utf-8")


@csrf_exempt  # It uses no cookie, and browsers, which always name an origin here, are refused.
@require_POST
def enter(request: HttpRequest) -> HttpResponse:
    return JsonResponse(admission.admit(request, _application(request)))


def room_to_enter(request: HttpRequest) -> str | None:
    """The ID of the room in which `enter` would take a seat, if any. Raises Refusal."""
    return admission.linked_room_id(request, _application(request).link)


def _application(request: HttpRequest) -> admission.EntryRequest:
    if "Origin" in request.headers:
        raise Refusal("forbidden", "This address is for the relay, not for pages.")
    asked = read_json(request, admission.EntryRequest)
    check_version(str(asked.version))
    return asked


@require_safe
def link(request: HttpRequest, token: str = "") -> HttpResponse:
    raise Refusal("invalid", "This link is for the relay: give it to playground join.")


def read_json(request: HttpRequest, shape: type[Shape]) -> Shape:
    """The body of a relay's or the editor's request. Raises Refusal."""
    check_nesting(request.body.decode(errors="replace"), "invalid")
    try:
        return cast(Shape, shapes.read_json(request.body, shape))
    except shapes.ShapeError as error:
        raise Refusal("invalid", "That message is malformed: %s", error) from None
