"""Refusals that are made before Django sees a request. They need no thread, file or database.

Each takes a function that gives the request's headers by name, and answers in their language.
"""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from playground.common.languages.choosing import language_for
from playground.common.policy import POLICY

HeaderLookup = Callable[[str], str]

_RETRY_SECONDS = b"10"


class Response(NamedTuple):
    headers: list[tuple[bytes, bytes]]
    body: bytes


def body_too_large(header: HeaderLookup, most_bytes: int) -> Response:
    with _in_language_of(header):
        reason = _(
            "That is too large: this page takes at most %d MB. "
            "Go back and choose something smaller."
        ) % (most_bytes // 10**6)
        return _response(header, "oversized", _("Nothing was stored"), reason)


def server_full_page(header: HeaderLookup) -> Response:
    with _in_language_of(header):
        reason = _(
            "This computer cannot take any more devices. Tell your teacher, or play with a "
            "neighbour. This page tries again by itself."
        )
        response = _response(header, "busy", _("The server is full"), reason)
    response.headers.extend([(b"refresh", _RETRY_SECONDS), (b"retry-after", _RETRY_SECONDS)])
    return response


def server_full_message(header: HeaderLookup) -> str:
    """The error message for a WebSocket."""
    with _in_language_of(header):
        reason = _("The server is full: it cannot take any more devices.")
    return json.dumps({"type": "error", "code": "busy", "message": reason})


def _in_language_of(header: HeaderLookup) -> AbstractContextManager[None]:
    return translation.override(language_for(header("cookie"), header("accept-language")))


def _response(header: HeaderLookup, code: str, title: str, reason: str) -> Response:
    """A page for a browser, or JSON for a script."""
    if "text/html" in header("accept"):
        kind = b"text/html; charset=utf-8"
        body: str = render_to_string("server/turned_away.html", {"title": title, "reason": reason})
    else:
        kind, body = b"application/json", json.dumps({"error": reason, "code": code})
    content = body.encode()
    headers = [
        (b"content-type", kind),
        (b"content-length", b"%d" % len(content)),
        (b"cache-control", b"no-store"),
        (b"content-security-policy", POLICY.encode()),
        (b"x-content-type-options", b"nosniff"),
    ]
    return Response(headers, content)
