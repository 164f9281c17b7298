"""What a relay needs over HTTP: its own file, and a token."""

from pathlib import Path

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from playground.bots import admission, relay
from playground.bots.wire import check_version
from playground.live.errors import Refusal


def attachment(content: bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


@require_safe
def relay_file(request: HttpRequest) -> HttpResponse:
    return attachment(Path(relay.__file__).read_bytes(), "relay.py", "text/x-python; charset=utf-8")


@csrf_exempt  # It uses no cookie, and browsers, which always name an origin here, are refused.
@require_POST
def enter(request: HttpRequest) -> HttpResponse:
    if "Origin" in request.headers:
        raise Refusal("forbidden", _("This address is for the relay, not for pages."))
    try:
        asked = msgspec.json.decode(request.body, type=admission.Application)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal("invalid", _("That message is malformed: %s") % error) from None
    check_version(str(asked.version))
    return JsonResponse(admission.admit(request, asked))


@require_safe
def link(request: HttpRequest, token: str) -> HttpResponse:
    raise Refusal("invalid", _("This link is for the relay: give it to playground join."))
