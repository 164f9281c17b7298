"""What a relay needs over HTTP: its own file, and a token."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from playground.bots import admission, handouts
from playground.bots.views.bodies import read_json
from playground.bots.wire import check_version
from playground.common.downloads import attachment
from playground.common.errors import Refusal


@require_safe
def relay_file(request: HttpRequest) -> HttpResponse:
    return attachment(handouts.relay(), "relay.py", "text/x-python; charset=utf-8")


@csrf_exempt  # It uses no cookie, and browsers, which always name an origin here, are refused.
@require_POST
def enter(request: HttpRequest) -> HttpResponse:
    return JsonResponse(admission.admit(request, _application(request)))


def room_to_enter(request: HttpRequest) -> str | None:
    """The ID of the room in which `enter` would take a seat, if any. Raises Refusal."""
    return admission.linked_room_id(request, _application(request).link)


def _application(request: HttpRequest) -> admission.Application:
    if "Origin" in request.headers:
        raise Refusal("forbidden", "This address is for the relay, not for pages.")
    asked = read_json(request, admission.Application)
    check_version(str(asked.version))
    return asked


@require_safe
def link(request: HttpRequest, token: str) -> HttpResponse:
    raise Refusal("invalid", "This link is for the relay: give it to playground join.")
