"""Reading a script's request, and answering with a file."""

from typing import TypeVar

import msgspec
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from playground.live.errors import Refusal
from playground.live.nesting import check_nesting

Shape = TypeVar("Shape")


def read_json(request: HttpRequest, shape: type[Shape]) -> Shape:
    check_nesting(request.body.decode(errors="replace"), "invalid")
    try:
        return msgspec.json.decode(request.body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal("invalid", _("That message is malformed: %s") % error) from None


def attachment(content: str | bytes, name: str, content_type: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)
